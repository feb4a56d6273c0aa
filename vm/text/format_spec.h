/* Format specifications, and the layout of numbers and text by one. The % operator makes them too. */
#pragma once

#include "vm/text/format.h"
#include "vm/text/strand.h"

/* [[fill]alignment][sign][z][#][0][width][grouping][.precision][type]; what is left out is 0. */
typedef struct {
    uint32_t fill, type;
    char alignment, sign, grouping;
    bool no_negative_zero, alternate;
    ptrdiff_t width;
    ptrdiff_t precision; /* -1 if it is left out */
} FormatSpec;

/* Takes the decimal digits, of any script, at the front of `rest`. The count is -1 if there are none. */
bool format_read_count(Text *rest, ptrdiff_t *count);

/* Fills the margins around what has been appended since `start`, which is `length` characters. */
bool format_pad(Buffer *out, const FormatSpec *spec, size_t start, size_t length);

/* These take a type that suits the value. A precision gives an int that many digits. */
bool format_int(Buffer *out, const FormatSpec *spec, Value value);
bool format_float(Buffer *out, const FormatSpec *spec, double number);
bool format_complex(Buffer *out, const FormatSpec *spec, Complex number);

/* Appends a magnitude, which may be infinite or NaN, in the style of a type among "efgEFG%"; or as repr does
 * for 'r'. With `keep_point`, a whole number gets ".0". */
void format_float_magnitude(Buffer *out, double magnitude, char type, int precision, bool alternate,
                            bool keep_point);
