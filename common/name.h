/* Interned identifiers: within one table, equal names are the same pointer. */
#pragma once

#include "common/arena.h"
#include "common/text.h"

typedef struct {
    uint32_t hash;
    uint32_t id; /* counts up from 0 in its table, so that a stage can index an array by name */
    uint32_t length;
    char bytes[]; /* NUL-terminated */
} Name;

typedef LIST(const Name *) NameList;

/* A zeroed table is empty. It lives in the arena that is passed to name_intern. */
typedef struct {
    const Name **slots;
    uint32_t count;
    uint32_t capacity;
} NameTable;

const Name *name_intern(NameTable *table, Arena *arena, Text text);

static inline Text name_text(const Name *name) {
    return (Text){name->bytes, name->length};
}
