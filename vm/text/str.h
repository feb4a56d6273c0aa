/* str, stored as UTF-8 with lone surrogates allowed.
 *
 * Searching, joining, comparing and output then work on bytes, and share their code with `bytes` and with the
 * front stages. An ASCII string is indexed directly. Any other builds a sparse index of offsets when it is
 * first indexed far from its ends, so that indexing takes constant time. */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

typedef struct {
    Object object;
    Hash hash;     /* 0 until it is computed */
    size_t length; /* in code points */
    size_t size;   /* in bytes */
    char bytes[];  /* NUL-terminated */
} Str;

extern Type str_type;

/* A bit of Object.spare. Two interned strings are equal only if they are the same object. */
enum { STR_INTERNED = 1 };

static inline bool is_str(Value value) {
    return has_type_flag(value, TYPE_IS_STR);
}
static inline bool str_is_ascii(const Str *str) {
    return str->length == str->size;
}
static inline Text str_text(Value str) {
    return (Text){AS(Str, str)->bytes, AS(Str, str)->size};
}
static inline const char *str_chars(Value str) {
    return AS(Str, str)->bytes;
}

static inline bool str_equal(Value left, Value right) {
    return left == right || text_equal(str_text(left), str_text(right));
}

/* The text must be well formed. Bytes from outside go through str_decode. */
Value str_from_text(Text text);
static inline Value str_from_string(const char *string) {
    return str_from_text(text_from_string(string));
}
static inline Value str_from_buffer(const Buffer *buffer) {
    return str_from_text(buffer_text(buffer));
}
Value str_from_code_point(uint32_t code_point);

/* As printf with %s %.*s %c %d %u %x %ld %lu %zd %zu %p and %%. It also takes Values: %T for the name of its
 * type, %S for its str() and %R for its repr(), of which the last two can fail. */
Value str_from_format(const char *format, ...);
Value str_from_format_list(const char *format, va_list arguments);

/* `encoding` and `errors` may be NULL for "utf-8" and "strict". */
Value str_decode(Text bytes, const char *encoding, const char *errors);
Value str_encode(Value str, const char *encoding, const char *errors);

/* The one interned exact str with this text. */
Value str_intern(Value str);
Value str_intern_text(Text text);

/* The interned str for a literal, borrowed. It is made on first use and lives for ever. */
#define NAME(literal)                                                                                        \
    ({                                                                                                       \
        static Value name_;                                                                                  \
        LIKELY(name_) ? name_ : (name_ = str_intern_text(TEXT(literal)));                                    \
    })

Hash str_compute_hash(Str *str);

static inline Hash str_hash(Value str) {
    Hash hash = AS(Str, str)->hash;
    return LIKELY(hash) ? hash : str_compute_hash(AS(Str, str));
}

/* The immortal strings of one ASCII character, made at start-up. */
extern Value ascii_characters[128];
void str_initialize(void);

/* Joins strs with nothing between them. */
Value str_concatenate(const Value *parts, size_t count);

/* `left + right` for exact strs. It grows `left` in place if nothing else refers to it, so that repeated
 * appending takes linear time. */
Value str_append_taking(Value left, Value right);
