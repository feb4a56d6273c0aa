/* Runs of bytes: a borrowed view and a growable buffer.
 *
 * Text is UTF-8 throughout. A Python string may hold lone surrogates, each of which is encoded in three
 * bytes like any other code point, as the "surrogatepass" error handler does. */
#pragma once

#include "common/simd.h"

#include <stdarg.h>

/* Not terminated, and may hold NUL. */
typedef struct {
    const char *bytes;
    size_t length;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})

static inline Text text_from_string(const char *string) {
    return (Text){string, strlen(string)};
}

/* Most text is a short name or word, whose length a branch predictor cannot guess. */
static ALWAYS_INLINE bool text_suits_one_vector(Text text) {
    return !__builtin_constant_p(text.length) && LIKELY(simd_is_short(text.length));
}

static ALWAYS_INLINE bool text_starts_at(const char *bytes, Text text) {
    if (!text_suits_one_vector(text))
        return !text.length || memcmp(bytes, text.bytes, text.length) == 0;
    return simd_first(simd_load_short(bytes, text.length) != simd_load_short(text.bytes, text.length)) >=
           text.length;
}

static inline bool text_equal(Text left, Text right) {
    return left.length == right.length && text_starts_at(left.bytes, right);
}

/* Copies the text and returns the copy's end. It may touch up to SIMD_SIZE bytes beyond. */
static ALWAYS_INLINE char *text_put(char *out, Text text) {
    if (text_suits_one_vector(text)) {
        Simd bytes = simd_load_short(text.bytes, text.length);
        memcpy(out, &bytes, sizeof bytes);
    } else if (text.length) {
        memcpy(out, text.bytes, text.length);
    }
    return out + text.length;
}

enum { INTEGER_TEXT_SIZE = 20, SMALL_INTEGER_LIMIT = 10000 };

extern const char text_small_integers[SMALL_INTEGER_LIMIT][5];
char *text_put_any_integer(char *out, int64_t value);

/* Writes `value` in decimal and returns its end. It may touch all of INTEGER_TEXT_SIZE bytes. */
static ALWAYS_INLINE char *text_put_integer(char *out, int64_t value) {
    if (UNLIKELY((uint64_t)value >= SMALL_INTEGER_LIMIT))
        return text_put_any_integer(out, value);
    uint32_t digits;
    memcpy(&digits, text_small_integers[value], sizeof digits);
    memcpy(out, &digits, sizeof digits);
    return out + 1 + (31 ^ __builtin_clz(digits)) / 8U;
}

/* Orders by byte, which is also the order by code point. */
int text_compare(Text left, Text right);

/* The number of line feeds. */
size_t text_count_lines(Text text);

/* The same on every run. */
uint64_t text_hash(Text text);

/* A zeroed Buffer is empty. It owns heap memory until buffer_free. */
typedef struct {
    char *bytes;
    size_t length;
    size_t capacity;
} Buffer;

/* Declares a buffer that is freed when it goes out of scope. */
#define SCOPED_BUFFER(name) __attribute__((cleanup(buffer_free))) Buffer name = {0}

void buffer_grow(Buffer *buffer, size_t extra);
void buffer_free(Buffer *buffer);

/* Room for `extra` more bytes. The caller adds what it writes there to `length`. */
static inline char *buffer_reserve(Buffer *buffer, size_t extra) {
    if (UNLIKELY(extra >= buffer->capacity - buffer->length))
        buffer_grow(buffer, extra);
    return buffer->bytes + buffer->length;
}

static ALWAYS_INLINE void buffer_append(Buffer *buffer, Text text) {
    text_put(buffer_reserve(buffer, text.length + SIMD_SIZE), text);
    buffer->length += text.length;
}

static inline void buffer_append_byte(Buffer *buffer, char byte) {
    *buffer_reserve(buffer, 1) = byte;
    buffer->length++;
}

static inline void buffer_append_string(Buffer *buffer, const char *string) {
    buffer_append(buffer, text_from_string(string));
}

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->bytes, buffer->length};
}

void buffer_append_repeated(Buffer *buffer, char byte, size_t count);
void buffer_append_integer(Buffer *buffer, int64_t value);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
