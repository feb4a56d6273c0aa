/* str, stored as UTF-8 with lone surrogates allowed.
 *
 * Searching, joining, comparing and output then work on bytes, and share their code with `bytes` and with the
 * front stages. An ASCII string is indexed directly. Any other builds a sparse index of offsets when it is
 * first indexed far from its ends, so that indexing takes constant time. */
#pragma once

#include "common/text.h"
#include "vm/core/object.h"

typedef struct {
    Object object;
    Hash hash;     /* 0 until it is computed */
    size_t length; /* in code points */
    size_t size;   /* in bytes */
    char bytes[];  /* NUL-terminated */
} Str;

/* Bits of Object.spare. A str that has neither can be freed without calling its type's `clear`. */
enum {
    STR_INTERNED = 1, /* two interned strings are equal only if they are the same object */
    STR_INDEXED = 2,  /* it has built its index of offsets */
};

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
Value str_from_ascii(Text text);
Value str_from_counted(Text text, size_t length); /* for a caller that knows the number of code points */
Value str_from_integer(int64_t number);
Value str_exact(Value str); /* itself, or a plain copy of an instance of a subclass */

/* What follows a Str's header. Unless it is ASCII, that ends with a word for the address of its index. */
static inline size_t str_storage_size(size_t size, size_t length) {
    return size == length ? size + 1 : (size | 7) + 1 + sizeof(void *);
}

/* A str whose bytes the caller fills in. */
static ALWAYS_INLINE Str *str_allocate(size_t size, size_t length) {
    Str *str = object_allocate(&str_type.shape, sizeof(Str) + str_storage_size(size, length), false);
    str->hash = 0;
    str->length = length;
    str->size = size;
    str->bytes[size] = 0;
    return str;
}

/* Between indexes and byte offsets, each from 0 up to and including the end, in nearly constant time. */
size_t str_find_offset(Str *str, size_t wanted);
size_t str_find_index(Str *str, size_t offset);

static inline size_t str_offset_of(Str *str, size_t index) {
    return LIKELY(str_is_ascii(str)) ? index : str_find_offset(str, index);
}
static inline size_t str_index_at(Str *str, size_t offset) {
    return LIKELY(str_is_ascii(str)) ? offset : str_find_index(str, offset);
}

/* These take positions that are in range, with start <= end. */
uint32_t str_code_point_at(Str *str, size_t index);
Value str_substring(Value self, size_t start, size_t end);
Value str_between_offsets(Value self, size_t start, size_t end);

/* As printf with %s %.*s %c %d %u %x %ld %lu %zd %zu %p and %%. It also takes Values: %T for the name of its
 * type, %S for its str() and %R for its repr(), of which the last two can fail. %c takes any code point,
 * and widths and precisions work as in `%.200R` or `%04x`. */
Value str_from_format(const char *format, ...);
Value str_from_format_list(const char *format, va_list arguments);

/* `encoding` and `errors` may be NULL for "utf-8" and "strict". */
Value str_decode(Text bytes, const char *encoding, const char *errors);
Value str_encode(Value str, const char *encoding, const char *errors);

/* As os.fsdecode and os.fsencode do: UTF-8 with "surrogateescape". The first cannot fail. */
Value str_from_system(Text bytes);
Value str_to_system(Value str);

/* The chars of a str that is to be read as a C string; or NULL, with a ValueError, if it holds a NUL. */
const char *str_to_c_string(Value str);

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

/* The immortal strings of no character and of one ASCII character, made at start-up. */
extern Value empty_str, ascii_characters[128];
void str_initialize(void);

/* Joins strs with nothing between them. */
Value str_concatenate(const Value *parts, size_t count);

/* `left + right` for exact strs. It grows `left` in place if nothing else refers to it, so that repeated
 * appending takes linear time. */
Value str_append_taking(Value left, Value right);

typedef struct {
    Object object;
    Value str;     /* ABSENT once exhausted */
    size_t offset; /* in bytes */
} StrIterator;

/* The first is for strs that are ASCII. */
extern Type str_ascii_iterator_type, str_iterator_type;

/* The `clear` slot does these. */
void str_forget_interned(Str *str);
void str_drop_index(Str *str);
