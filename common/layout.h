/* What the writer and the scanner must agree on: how deep block style goes, and what may stand unescaped
 * between double quotes. */
#pragma once

#include "common/simd.h"

enum { BLOCK_DEPTH_LIMIT = 32 };

/* The short escapes: each letter stands for the byte at the same place. */
#define ESCAPE_LETTERS "n\"\\trbf"
#define ESCAPE_BYTES "\n\"\\\t\r\b\f"

/* How many of the bytes are plain ASCII, from the first on. */
static inline unsigned layout_plain_prefix(Simd bytes) {
    return simd_first((bytes < ' ') | (bytes == 0x7f) | (bytes == '"') | (bytes == '\\'));
}

/* YAML forbids these characters, or takes them for line breaks. */
static inline bool layout_needs_number(uint32_t point) {
    return point < ' ' || (point >= 0x7f && point <= 0x9f) || point == 0x2028 || point == 0x2029 ||
           point == 0xfeff || point == 0xfffe || point == 0xffff;
}
