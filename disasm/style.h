/* Colour on a terminal. */
#pragma once

#include "common/text.h"

#define STYLE_PLAIN "\033[0m"
#define STYLE_BOLD "\033[1m"
#define STYLE_FAINT "\033[2m"
#define STYLE_RED "\033[31m"
#define STYLE_GREEN "\033[32m"
#define STYLE_YELLOW "\033[33m"
#define STYLE_BLUE "\033[34m"
#define STYLE_MAGENTA "\033[35m"
#define STYLE_CYAN "\033[36m"

static inline void style_set(Buffer *out, bool color, const char *style) {
    if (color)
        buffer_append_string(out, style);
}
