/* How a report of an exception looks. */
#pragma once

#include "common/text.h"

/* Escape sequences, which are all empty without colour. */
typedef struct {
    bool marks; /* whether quoted source is underlined; otherwise only its first line is shown */
    const char *place, *class, *message, *operand, *fault, *reset;
} Style;

extern const Style bare_style, plain_style, coloured_style;

/* Colour if sys.stderr is a terminal, unless the environment says otherwise. It never raises. */
const Style *style_for_standard_error(void);

static inline void style_append(Buffer *out, const Style *style, const char *colour, Text text) {
    buffer_append_string(out, colour);
    buffer_append(out, text);
    buffer_append_string(out, style->reset);
}
