#include "common/text.h"

#include "common/memory.h"
#include "common/simd.h"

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
        for (size_t steps = MIN((text.length - at) / SIMD_SIZE, INT8_MAX); steps; steps--, at += SIMD_SIZE)
            counts -= simd_load(text.bytes + at) == '\n';
        for (size_t i = 0; i < SIMD_SIZE; i++)
            count += counts[i];
    }
    for (; at < text.length; at++)
        count += text.bytes[at] == '\n';
    return count;
}

static uint64_t load_bytes(const char *bytes, size_t count) {
    uint64_t word = 0;
    memcpy(&word, bytes, count);
    return word;
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* The last bytes are read with loads that overlap, so that a short name needs no loop. */
uint64_t text_hash(Text text) {
    const char *bytes = text.bytes;
    size_t length = text.length;
    uint64_t hash = 0x2545f4914f6cdd1d * (length + 1);
    if (length >= 8) {
        for (size_t at = 0; at + 8 < length; at += 8)
            hash = mix(hash, load_bytes(bytes + at, 8));
        return mix(hash, load_bytes(bytes + length - 8, 8));
    }
    if (length >= 4)
        return mix(hash, load_bytes(bytes, 4) << 32 | load_bytes(bytes + length - 4, 4));
    if (length == 0)
        return hash;
    return mix(hash, (uint8_t)bytes[0] << 16 | (uint8_t)bytes[length / 2] << 8 | (uint8_t)bytes[length - 1]);
}

/* Positions are most of a stream, and their lengths are hard to predict, so this has no branch. */
static char *put_below_10000(char *out, uint32_t value) {
    uint32_t hundreds = value / 100;
    uint32_t pairs = hundreds | (value - 100 * hundreds) << 16;
    uint32_t tens = (pairs * 103 >> 10) & 0x000f000f;
    uint32_t digits = tens | (pairs - 10 * tens) << 8;
    unsigned leading_zeros = __builtin_ctz(digits | 1 << 24) / 8;
    digits = (digits | 0x30303030) >> 8 * leading_zeros;
    memcpy(out, &digits, sizeof digits);
    return out + 4 - leading_zeros;
}

static NEVER_INLINE char *put_any_integer(char *out, int64_t value) {
    char digits[INTEGER_TEXT_SIZE], *end = digits + sizeof digits, *start = end;
    uint64_t size = value < 0 ? -(uint64_t)value : (uint64_t)value;
    do
        *--start = '0' + size % 10;
    while (size /= 10);
    if (value < 0)
        *--start = '-';
    return mempcpy(out, start, end - start);
}

char *text_put_integer(char *out, int64_t value) {
    return LIKELY((uint64_t)value < 10000) ? put_below_10000(out, value) : put_any_integer(out, value);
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
