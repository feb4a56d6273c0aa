/* Formatting: format specifications, str.format and the % operator. */
#pragma once

#include "common/text.h"
#include "vm/core/native.h"

/* Each holds the type's __format__. */
extern const Member str_format_members[], int_format_members[], float_format_members[];
extern const Member complex_format_members[];

/* format(value, spec) for an exact str, int or float, and ABSENT for any other. `spec` may be ABSENT. */
Value format_exact(Value value, Value spec);

/* Appends format(value, spec). */
bool format_append(Buffer *out, Value value, Text spec);

/* str.format and str.format_map. */
extern const Member format_template_members[];

/* `template % arguments` for a str, bytes or bytearray; NOT_IMPLEMENTED for any other template. */
Value format_percent(Value template, Value arguments);
