/* Copying, counting and searching runs of bytes, tuned for the short ones that programs mostly have. */
#pragma once

#include "common/unicode.h"
#include "vm/core/heap.h"
#include "vm/core/type.h"

enum { NOT_FOUND = -1 };

static inline Text text_between(const char *start, const char *end) {
    return (Text){start, (size_t)(end - start)};
}
static inline Text text_from(Text text, size_t offset) {
    return (Text){text.bytes + offset, text.length - offset};
}
static inline const char *text_end(Text text) {
    return text.bytes + text.length;
}

static inline bool text_starts_with(Text text, Text prefix) {
    return prefix.length <= text.length && text_starts_at(text.bytes, prefix);
}
static inline bool text_ends_with(Text text, Text suffix) {
    return suffix.length <= text.length && text_starts_at(text_end(text) - suffix.length, suffix);
}

/* Whether a result of this size could be allocated. False with a MemoryError. */
static inline bool text_admits(size_t size) {
    return LIKELY(size < 1 << 20) || heap_admits(size, 1);
}

/* As mempcpy. Up to 32 bytes go as two moves that may overlap. */
static ALWAYS_INLINE char *text_copy(char *out, Text text) {
    const char *in = text.bytes;
    size_t length = text.length;
    if (length > 32) {
        memcpy(out, in, length);
    } else if (length > 16) {
        memcpy(out, in, 16);
        memcpy(out + length - 16, in + length - 16, 16);
    } else if (length >= 8) {
        memcpy(out, in, 8);
        memcpy(out + length - 8, in + length - 8, 8);
    } else if (length >= 4) {
        memcpy(out, in, 4);
        memcpy(out + length - 4, in + length - 4, 4);
    } else if (length) {
        out[0] = in[0];
        out[length / 2] = in[length / 2];
        out[length - 1] = in[length - 1];
    }
    return out + length;
}

/* Writes `times` copies and returns their end. */
char *text_repeat(char *out, Text text, size_t times);

/* How many of these eight bytes start a code point. */
static inline size_t text_points_in_word(const char *bytes) {
    const uint64_t low_bits = 0x0101010101010101;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return ((~word >> 7 | word >> 6) & low_bits) * low_bits >> 56;
}

/* The hash of a str, bytes or memoryview: 0 if it is empty, and never HASH_RAISED. */
static inline Hash text_python_hash(Text text) {
    return text.length ? (Hash)(text_hash(text) >> 1) : 0;
}

/* The offset of the first or last occurrence, or NOT_FOUND. */
ptrdiff_t text_find_any_length(Text haystack, Text needle);

ptrdiff_t text_find_last(Text haystack, Text needle);

/* A byte is often near, so the first vector is tried without a call. */
static ALWAYS_INLINE ptrdiff_t text_find(Text haystack, Text needle) {
    if (needle.length == 1 && haystack.length) {
        size_t near = MIN(haystack.length, SIMD_SIZE);
        size_t at = simd_first(simd_load_short(haystack.bytes, near) == (int8_t)needle.bytes[0]);
        if (at < near || near == haystack.length)
            return at < near ? (ptrdiff_t)at : NOT_FOUND;
    }
    return text_find_any_length(haystack, needle);
}

/* Occurrences of a needle that is not empty, without overlap, and at most `limit`. */
size_t text_count(Text haystack, Text needle, size_t limit);

static inline bool ascii_is_digit(uint32_t point) {
    return point - '0' < 10;
}
static inline bool ascii_is_upper(uint32_t point) {
    return point - 'A' < 26;
}
static inline bool ascii_is_lower(uint32_t point) {
    return point - 'a' < 26;
}
static inline bool ascii_is_alnum(uint32_t point) {
    return ascii_is_digit(point) || ascii_is_lower(point | 0x20);
}
static inline bool ascii_is_space(uint32_t point) {
    return point == ' ' || point - '\t' < 5;
}
static inline char ascii_to_upper(char byte) {
    return (char)(byte - (ascii_is_lower((uint8_t)byte) << 5));
}
static inline char ascii_to_lower(char byte) {
    return (char)(byte + (ascii_is_upper((uint8_t)byte) << 5));
}

/* -1 if it is no hexadecimal digit. */
static inline int ascii_hex_value(uint32_t point) {
    return ascii_is_digit(point)      ? (int)point - '0'
           : (point | 0x20) - 'a' < 6 ? (int)(point | 0x20) - 'a' + 10
                                      : -1;
}

/* Writes the lowest `count` hexadecimal digits, in lower case, and returns their end. */
static inline char *ascii_put_hex(char *out, uint64_t number, int count) {
    while (count--)
        *out++ = "0123456789abcdef"[number >> 4 * count & 15];
    return out;
}
