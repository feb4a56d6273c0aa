/* Runs of bytes: a borrowed view and a growable buffer.
 *
 * Text is UTF-8 throughout. A Python string may hold lone surrogates, each of which is encoded in three
 * bytes like any other code point, as the "surrogatepass" error handler does. */
#pragma once

#include "common/base.h"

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

static inline bool text_equal(Text left, Text right) {
    return left.length == right.length && (!left.length || !memcmp(left.bytes, right.bytes, left.length));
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

static inline void buffer_append(Buffer *buffer, Text text) {
    if (text.length)
        memcpy(buffer_reserve(buffer, text.length), text.bytes, text.length);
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

enum { INTEGER_TEXT_SIZE = 20 };

/* Writes `value` in decimal and returns its end. It may touch all of INTEGER_TEXT_SIZE bytes. */
char *text_put_integer(char *out, int64_t value);

void buffer_append_repeated(Buffer *buffer, char byte, size_t count);
void buffer_append_integer(Buffer *buffer, int64_t value);
PRINTF_LIKE(2) void buffer_printf(Buffer *buffer, const char *format, ...);
void buffer_vprintf(Buffer *buffer, const char *format, va_list arguments);
