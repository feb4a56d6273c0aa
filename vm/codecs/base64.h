/* The alphabet of base 64, for UTF-7 and binascii. */
#pragma once

#include "vm/text/runs.h"

static inline char base64_digit(uint32_t bits) {
    return "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[bits & 63];
}

/* -1 if it is no digit. */
static inline int base64_value(uint32_t point) {
    if (ascii_is_upper(point) || ascii_is_lower(point))
        return (int)point - (point >= 'a' ? 'a' - 26 : 'A');
    return ascii_is_digit(point) ? (int)point - '0' + 52 : point == '+' ? 62 : point == '/' ? 63 : -1;
}
