/* The numbered tables of a code object under construction: its names, variables and constants.
 *
 * Names are interned, and so is every constant that enters a pool, so a pool only compares addresses. */
#pragma once

#include "common/constant.h"
#include "common/name.h"

/* Addresses, numbered in the order in which they were first added. A zeroed pool is empty. */
typedef struct {
    LIST(const void *) entries;
    uint32_t *slots; /* a hash index of `entries`, counted from 1; small pools go without */
    uint32_t slot_count;
} Pool;

enum { NOT_IN_POOL = -1 };

int32_t pool_find(const Pool *pool, const void *entry);

/* The entry's number, which is new if the entry is. */
uint32_t pool_add(Arena *arena, Pool *pool, const void *entry);

static inline NameList pool_names(const Pool *pool) {
    return (NameList){(const Name **)pool->entries.items, pool->entries.count, pool->entries.count};
}

static inline ConstantList pool_constants(const Pool *pool) {
    return (ConstantList){(const Constant **)pool->entries.items, pool->entries.count, pool->entries.count};
}
