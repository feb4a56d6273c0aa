/* A strand is a str, bytes or bytearray, seen as the run of bytes that it is.
 *
 * The methods that those three types share are written once, on strands. Only positions and the classes of
 * characters differ between them, and only a str that is not ASCII has characters longer than a byte. */
#pragma once

#include "vm/runtime.h"
#include "vm/text/runs.h"

typedef enum { STRAND_ASCII, STRAND_UNICODE, STRAND_BYTES, STRAND_BYTEARRAY } StrandKind;

/* A bytearray's strand is good only until Python code next runs, so a method reads its arguments first. */
typedef struct {
    Value owner;
    Text text;
    size_t length; /* in characters */
    StrandKind kind;
} Strand;

static ALWAYS_INLINE Strand strand_of(Value self) {
    uint32_t flags = object_type_of(object_of(self))->flags;
    if (LIKELY(flags & TYPE_IS_STR)) {
        const Str *str = AS(Str, self);
        return (Strand){self, str_text(self), str->length, str_is_ascii(str) ? STRAND_ASCII : STRAND_UNICODE};
    }
    Text text = flags & TYPE_IS_BYTES ? bytes_text(self) : bytearray_text(AS(ByteArray, self));
    return (Strand){self, text, text.length, flags & TYPE_IS_BYTES ? STRAND_BYTES : STRAND_BYTEARRAY};
}

static inline bool strand_is_str(const Strand *strand) {
    return strand->kind <= STRAND_UNICODE;
}

/* The number of characters in a text that goes with this strand. */
static inline size_t strand_measure(const Strand *strand, Text text) {
    return strand_is_str(strand) ? utf8_count(text) : text.length;
}

/* A new value of the strand's builtin type from part of its text, or from text that is no less ASCII. */
static ALWAYS_INLINE Value strand_piece(const Strand *strand, Text text) {
    if (LIKELY(strand->kind == STRAND_ASCII))
        return str_from_ascii(text);
    if (strand->kind == STRAND_UNICODE)
        return str_from_text(text);
    return strand->kind == STRAND_BYTES ? bytes_from_text(text) : bytearray_from_text(text);
}

/* What a method gives when it has nothing to change. */
static inline Value strand_unchanged(const Strand *strand) {
    bool reusable = is_exact(strand->owner, &str_type) || is_exact(strand->owner, &bytes_type);
    return reusable ? retain(strand->owner) : strand_piece(strand, strand->text);
}

/* As strand_piece, for a part that may well be the whole. */
static ALWAYS_INLINE Value strand_part(const Strand *strand, Text text) {
    return text.length == strand->text.length ? strand_unchanged(strand) : strand_piece(strand, text);
}

/* A new value of the strand's builtin type, for the caller to fill in at `*bytes`; or RAISED. */
Value strand_allocate(const Strand *strand, size_t size, size_t length, char **bytes);

/* Reads the character at `*cursor` and moves past it. */
static ALWAYS_INLINE uint32_t strand_next(const Strand *strand, const char **cursor) {
    return strand->kind == STRAND_UNICODE ? utf8_decode(cursor) : (uint8_t) * (*cursor)++;
}

/* Moves back over a character and reads it. */
static ALWAYS_INLINE uint32_t strand_previous(const Strand *strand, const char **cursor) {
    do
        --*cursor;
    while (strand->kind == STRAND_UNICODE && utf8_is_continuation(**cursor));
    const char *start = *cursor;
    return strand_next(strand, &start);
}

/* A str also counts the separators \x1c to \x1f. */
static ALWAYS_INLINE bool strand_is_space(const Strand *strand, uint32_t point) {
    const uint64_t in_bytes = UINT64_C(1) << ' ' | 0x1f << '\t', in_str = in_bytes | UINT64_C(0xf) << 0x1c;
    if (point <= ' ')
        return (strand_is_str(strand) ? in_str : in_bytes) >> point & 1;
    return strand->kind == STRAND_UNICODE && point >= 0x80 && unicode_is(point, UNICODE_SPACE);
}

bool strand_read_other_argument(Value self, Value argument, const char *complaint, Text *text);

/* The text of an argument that must be a str if `self` is one, and otherwise bytes-like. `complaint` is the
 * message, with a %T, for the first case. */
static ALWAYS_INLINE bool strand_read_argument(Value self, Value argument, const char *complaint,
                                               Text *text) {
    if (UNLIKELY(!is_exact(argument, &str_type) || !is_exact(self, &str_type)))
        return strand_read_other_argument(self, argument, complaint, text);
    *text = str_text(argument);
    return true;
}

/* Slots. */
ptrdiff_t strand_length(Value self);
Answer strand_contains(Value self, Value item);
Value strand_repeat(Value self, ptrdiff_t times);

extern const Member strand_search_members[], strand_split_members[], strand_edit_members[];
extern const Member strand_case_members[], str_case_members[], str_translate_members[];
extern const Member str_replace_members[], binary_replace_members[];

#define STRAND_MEMBERS                                                                                       \
    MORE_MEMBERS(strand_search_members), MORE_MEMBERS(strand_split_members),                                 \
        MORE_MEMBERS(strand_edit_members), MORE_MEMBERS(strand_case_members)
