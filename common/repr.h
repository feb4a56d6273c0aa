/* Python's repr of the values that can be constants. Each function appends to a buffer. */
#pragma once

#include "common/constant.h"

void repr_str(Buffer *out, Text text);
void repr_bytes(Buffer *out, Text bytes);

/* The quote that repr puts around this str or bytes. */
char repr_quote(Text text);
/* \xNN, \uNNNN or \UNNNNNNNN, whichever is shortest. */
void repr_escape(Buffer *out, uint32_t point);

void repr_big_int(Buffer *out, mpz_srcptr value);
void repr_float(Buffer *out, double value);
void repr_complex(Buffer *out, Complex value);

/* Not for code objects, which common/ cannot see into: one is shown as "<code object>". A frozenset's members
 * come in the order in which CPython iterates over them, where that is the same on every run. */
void repr_constant(Buffer *out, const Constant *constant);

enum { FLOAT_MAX_DIGITS = 17 };

/* The number 0.DIGITS * 10^point. */
typedef struct {
    char digits[FLOAT_MAX_DIGITS + 1]; /* NUL-terminated, with no trailing zero; zero is "0" with point 1 */
    int count;
    int point;
} FloatDigits;

/* The fewest digits that read back as the magnitude of `value`, which is finite, and of those the closest. */
FloatDigits float_shortest_digits(double value);
