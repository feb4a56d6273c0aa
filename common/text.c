#include "common/text.h"

#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>

int text_compare(Text left, Text right) {
    size_t shared = MIN(left.length, right.length);
    int order = shared ? memcmp(left.bytes, right.bytes, shared) : 0;
    return order ? order : (left.length > right.length) - (left.length < right.length);
}

size_t text_count_lines(Text text) {
    size_t count = 0, at = 0;
    while (text.length - at >= SIMD_SIZE) {
        Simd counts = {0};
#pragma GCC unroll 4
        for (size_t steps = MIN((text.length - at) / SIMD_SIZE, INT8_MAX); steps; steps--, at += SIMD_SIZE)
            counts -= simd_load(text.bytes + at) == '\n';
        for (size_t i = 0; i < SIMD_SIZE; i++)
            count += counts[i];
    }
    for (; at < text.length; at++)
        count += text.bytes[at] == '\n';
    return count;
}

static uint64_t mix(uint64_t hash, Simd bytes) {
    SimdWords words = (SimdWords)bytes;
    for (int i = 0; i < 2; i++) {
        __uint128_t product = (__uint128_t)(hash ^ words[i]) * 0x9e3779b97f4a7c15;
        hash = (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    return hash;
}

uint64_t text_hash(Text text) {
    uint64_t hash = 0x2545f4914f6cdd1d * (text.length + 1);
    if (LIKELY(simd_is_short(text.length)))
        return mix(hash, simd_prefix(simd_load_short(text.bytes, text.length), text.length));
    if (!text.length)
        return hash;
    for (size_t at = 0; at + SIMD_SIZE < text.length; at += SIMD_SIZE)
        hash = mix(hash, simd_load(text.bytes + at));
    return mix(hash, simd_load(text.bytes + text.length - SIMD_SIZE));
}

/* Positions are most of a stream, so the numbers from "0" to "9999" come from a table. */
#define TEN(start)                                                                                           \
    start "0", start "1", start "2", start "3", start "4", start "5", start "6", start "7", start "8",       \
        start "9"
#define HUNDRED(start)                                                                                       \
    TEN(start "0"), TEN(start "1"), TEN(start "2"), TEN(start "3"), TEN(start "4"), TEN(start "5"),          \
        TEN(start "6"), TEN(start "7"), TEN(start "8"), TEN(start "9")
#define THOUSAND(start)                                                                                      \
    HUNDRED(start "0"), HUNDRED(start "1"), HUNDRED(start "2"), HUNDRED(start "3"), HUNDRED(start "4"),      \
        HUNDRED(start "5"), HUNDRED(start "6"), HUNDRED(start "7"), HUNDRED(start "8"), HUNDRED(start "9")
#define NINE(RUN) RUN("1"), RUN("2"), RUN("3"), RUN("4"), RUN("5"), RUN("6"), RUN("7"), RUN("8"), RUN("9")

const char text_small_integers[SMALL_INTEGER_LIMIT][5] = {TEN(""), NINE(TEN), NINE(HUNDRED), NINE(THOUSAND)};

char *text_put_any_integer(char *out, int64_t value) {
    char digits[INTEGER_TEXT_SIZE], *end = digits + sizeof digits, *start = end;
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = '0' + size % 10;
    while (size /= 10);
    if (value < 0)
        *--start = '-';
    return mempcpy(out, start, end - start);
}

void buffer_grow(Buffer *buffer, size_t extra) {
    if (extra > PTRDIFF_MAX / 2 - buffer->length)
        memory_exhausted();
    buffer->capacity = MAX(2 * buffer->capacity, buffer->length + extra + 64);
    buffer->bytes = memory_resize(buffer->bytes, buffer->capacity);
}

void buffer_free(Buffer *buffer) {
    free(buffer->bytes);
    *buffer = (Buffer){0};
}

void buffer_append_repeated(Buffer *buffer, char byte, size_t count) {
    memset(buffer_reserve(buffer, count), byte, count);
    buffer->length += count;
}

void buffer_append_integer(Buffer *buffer, int64_t value) {
    char *end = text_put_integer(buffer_reserve(buffer, INTEGER_TEXT_SIZE), value);
    buffer->length = end - buffer->bytes;
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    char *out = buffer_reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->length;
    int length = vsnprintf(out, room, format, arguments);
    if (length < 0)
        memory_exhausted();
    if ((size_t)length >= room)
        vsnprintf(buffer_reserve(buffer, length), (size_t)length + 1, format, again);
    va_end(again);
    buffer->length += length;
}
