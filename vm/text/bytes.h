/* bytes and bytearray. */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

typedef struct {
    Object object;
    Hash hash; /* 0 until it is computed */
    size_t size;
    char bytes[]; /* NUL-terminated */
} Bytes;

typedef struct {
    Object object;
    char *bytes;
    size_t size, capacity;
    size_t exports; /* views that forbid resizing */
} ByteArray;

extern Type bytes_type, bytearray_type;

static inline bool is_bytes(Value value) {
    return has_type_flag(value, TYPE_IS_BYTES);
}
static inline Text bytes_text(Value bytes) {
    return (Text){AS(Bytes, bytes)->bytes, AS(Bytes, bytes)->size};
}

Value bytes_from_text(Text text);
