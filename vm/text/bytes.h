/* bytes and bytearray. */
#pragma once

#include "common/text.h"
#include "vm/core/object.h"

typedef struct {
    Object object;
    Hash hash; /* 0 until it is computed */
    size_t size;
    char bytes[]; /* NUL-terminated */
} Bytes;

typedef struct {
    Object object;
    char *bytes;           /* NULL while it has no memory */
    size_t size, capacity; /* both counted from `bytes` */
    size_t slack;          /* before `bytes` in its block, left by deleting from the front */
    size_t exports;        /* views that forbid resizing */
} ByteArray;

extern Type bytes_type, bytearray_type;

static inline bool is_bytes(Value value) {
    return has_type_flag(value, TYPE_IS_BYTES);
}
static inline Text bytes_text(Value bytes) {
    return (Text){AS(Bytes, bytes)->bytes, AS(Bytes, bytes)->size};
}

Value bytes_from_text(Text text);
Value bytes_from_object(Value source); /* what has __bytes__, a bytes-like object, or an iterable of ints */

static inline Value bytes_from_buffer(const Buffer *buffer) {
    return bytes_from_text(buffer_text(buffer));
}

/* A bytes whose contents the caller fills in. */
static ALWAYS_INLINE Bytes *bytes_allocate(size_t size) {
    Bytes *bytes = object_allocate(&bytes_type.shape, sizeof(Bytes) + size + 1, false);
    bytes->hash = 0;
    bytes->size = size;
    bytes->bytes[size] = 0;
    return bytes;
}

/* Finishes a bytes_allocate of which only the first `size` bytes were filled in. */
Value bytes_shorten_taking(Bytes *bytes, size_t size);

static inline bool is_bytearray(Value value) {
    return has_type(value, &bytearray_type);
}
static inline Text bytearray_text(const ByteArray *array) {
    return (Text){array->bytes ? array->bytes : "", array->size};
}

Value bytearray_from_text(Text text);
bool bytearray_resize(ByteArray *array, size_t size); /* new bytes are not cleared */

static inline bool is_bytes_like(Value value) {
    return type_of(value)->slots.view_bytes;
}
static inline Text view_text(ByteView view) {
    return (Text){view.bytes, view.length};
}

static inline ByteView view_pin(ByteView view) {
    if (view.exports)
        ++*view.exports;
    return view;
}
static inline void view_unpin(ByteView *view) {
    if (view->exports)
        --*view->exports;
}

/* Keeps lent bytes in place to the end of the scope, whatever Python code runs meanwhile:
 * PINNED ByteView data = view_pin(args[0].bytes); */
#define PINNED __attribute__((cleanup(view_unpin), unused))
