/* UTF-8, and what Python 3.13 says about code points (Unicode 15.1).
 *
 * As everywhere in Text, a lone surrogate is encoded in three bytes like its neighbours. */
#pragma once

#include "common/text.h"

enum { UNICODE_MAX = 0x10FFFF, UNICODE_REPLACEMENT = 0xFFFD, UTF8_MAX_LENGTH = 4 };

#define UTF8_BOM TEXT("\xef\xbb\xbf")

static inline bool unicode_is_surrogate(uint32_t point) {
    return point - 0xD800 < 0x800;
}

static inline bool utf8_is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static inline size_t utf8_encoded_length(uint32_t point) {
    return 1 + (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
}

/* The length of the well-formed sequence that starts with this byte. */
static inline size_t utf8_sequence_length(char first) {
    uint8_t byte = first;
    return 1 + (byte >= 0xC0) + (byte >= 0xE0) + (byte >= 0xF0);
}

/* Returns the number of bytes written. */
static inline size_t utf8_encode(char *out, uint32_t point) {
    if (point < 0x80) {
        out[0] = (char)point;
        return 1;
    }
    size_t length = utf8_encoded_length(point);
    for (size_t i = length - 1; i; i--, point >>= 6)
        out[i] = (char)(0x80 | (point & 0x3F));
    out[0] = (char)(0xF00 >> length | point);
    return length;
}

static inline void utf8_append(Buffer *buffer, uint32_t point) {
    char *out = buffer_reserve(buffer, UTF8_MAX_LENGTH);
    buffer->length += utf8_encode(out, point);
}

/* Reads one code point from well-formed text and moves the cursor past it. */
static inline uint32_t utf8_decode(const char **cursor) {
    const char *bytes = *cursor;
    if (LIKELY((uint8_t)bytes[0] < 0x80))
        return (uint8_t) * (*cursor)++;
    size_t length = utf8_sequence_length(bytes[0]);
    uint32_t point = bytes[0] & (0x7F >> length);
    for (size_t i = 1; i < length; i++)
        point = point << 6 | (bytes[i] & 0x3F);
    *cursor += length;
    return point;
}

/* The length of the leading run of ASCII. */
size_t utf8_ascii_prefix(Text text);

static inline bool utf8_is_ascii(Text text) {
    return utf8_ascii_prefix(text) == text.length;
}

/* The first fault in some bytes, as a UnicodeDecodeError describes it. */
typedef struct {
    size_t start, end;
    const char *reason; /* "invalid start byte", "invalid continuation byte" or "unexpected end of data" */
} Utf8Fault;

typedef enum { UTF8_STRICT, UTF8_WITH_SURROGATES } Utf8Rules;

/* `fault` may be NULL. */
bool utf8_validate(Text bytes, Utf8Rules rules, Utf8Fault *fault);

/* The functions from here on take well-formed text. */

/* The number of code points. */
size_t utf8_count(Text text);
/* The byte offset of the code point at `index`, or the length if there are no more than that. */
size_t utf8_offset(Text text, size_t index);
bool utf8_has_surrogate(Text text);

/* Where str has a method of that name, it gives the meaning. The generated table depends on the order. */
typedef enum {
    UNICODE_ALPHA = 1 << 0,
    UNICODE_DECIMAL = 1 << 1,
    UNICODE_DIGIT = 1 << 2,
    UNICODE_NUMERIC = 1 << 3,
    UNICODE_LOWER = 1 << 4,
    UNICODE_UPPER = 1 << 5,
    UNICODE_TITLE = 1 << 6, /* title case proper, such as U+01C5: str.istitle also takes upper case */
    UNICODE_SPACE = 1 << 7,
    UNICODE_PRINTABLE = 1 << 8,
    UNICODE_LINE_BREAK = 1 << 9,        /* str.splitlines splits at it */
    UNICODE_IDENTIFIER_START = 1 << 10, /* with the underscore */
    UNICODE_IDENTIFIER_CONTINUE = 1 << 11,
    UNICODE_CASE_IGNORABLE = 1 << 12,
    UNICODE_ASSIGNED = 1 << 13, /* and not a surrogate */
    UNICODE_WIDE = 1 << 14,     /* takes two columns of a terminal */

    UNICODE_ALNUM = UNICODE_ALPHA | UNICODE_NUMERIC,
    UNICODE_CASED = UNICODE_LOWER | UNICODE_UPPER | UNICODE_TITLE,
} UnicodeProperty;

/* A set of UnicodeProperty. */
unsigned unicode_properties(uint32_t point);

/* Whether it has any of the properties. */
static inline bool unicode_is(uint32_t point, unsigned properties) {
    return unicode_properties(point) & properties;
}

/* str.isidentifier */
bool unicode_is_identifier(Text text);

/* -1 if it has none. */
int unicode_decimal_value(uint32_t point);
int unicode_digit_value(uint32_t point);

int unicode_combining_class(uint32_t point);

typedef enum { CASE_LOWER, CASE_UPPER, CASE_TITLE, CASE_FOLD } UnicodeCase;
enum { UNICODE_MAX_CASE_LENGTH = 3 };

/* The full mapping, without regard to context. Returns the number of code points written. */
size_t unicode_map_case(uint32_t point, UnicodeCase target, uint32_t out[UNICODE_MAX_CASE_LENGTH]);

/* Appends the mapping of the code point at byte `offset` of `text`, whose other characters decide whether a
 * sigma is final. */
void unicode_append_case(Buffer *out, Text text, size_t offset, UnicodeCase target);

enum { UNICODE_MAX_DECOMPOSITION_LENGTH = 32 };

/* One step of canonical or compatibility decomposition. Returns the number of parts, or -1 if it has none. */
int unicode_decompose(uint32_t point, bool compatible, uint32_t parts[UNICODE_MAX_DECOMPOSITION_LENGTH]);

typedef enum { NORMAL_NFC, NORMAL_NFD, NORMAL_NFKC, NORMAL_NFKD } NormalForm;

/* Appends the normal form. Identifiers use NFKC. */
void unicode_normalize(Buffer *out, Text text, NormalForm form);

/* What "\N{name}" stands for: a name or an alias. */
bool unicode_lookup(Text name, uint32_t *point);

/* Appends what unicodedata.name gives, or returns false. */
bool unicode_name(Buffer *out, uint32_t point);
