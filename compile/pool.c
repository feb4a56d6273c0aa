/* Most pools hold a handful of entries and are searched in order; an index is built once that stops paying.
 */
#include "compile/pool.h"

enum { LARGEST_UNINDEXED_POOL = 16, FIRST_SLOT_COUNT = 128 };

static uint32_t *find_slot(const Pool *pool, const void *entry) {
    uint32_t mask = pool->slot_count - 1;
    uint32_t at = (uintptr_t)entry * UINT64_C(0x9E3779B97F4A7C15) >> 32 & mask;
    while (pool->slots[at] && pool->entries.items[pool->slots[at] - 1] != entry)
        at = (at + 1) & mask;
    return &pool->slots[at];
}

static void rebuild_index(Arena *arena, Pool *pool) {
    pool->slot_count = pool->slot_count ? pool->slot_count * 4 : FIRST_SLOT_COUNT;
    pool->slots = ARENA_NEW(arena, uint32_t, pool->slot_count);
    for (uint32_t i = 0; i < pool->entries.count; i++)
        *find_slot(pool, pool->entries.items[i]) = i + 1;
}

int32_t pool_find(const Pool *pool, const void *entry) {
    if (pool->slots)
        return (int32_t)*find_slot(pool, entry) - 1;
    for (uint32_t i = 0; i < pool->entries.count; i++)
        if (pool->entries.items[i] == entry)
            return i;
    return NOT_IN_POOL;
}

uint32_t pool_add(Arena *arena, Pool *pool, const void *entry) {
    int32_t found = pool_find(pool, entry);
    if (found != NOT_IN_POOL)
        return found;
    LIST_PUSH(arena, &pool->entries, entry);
    uint32_t count = pool->entries.count;
    if (count > LARGEST_UNINDEXED_POOL) {
        if (count * 2 > pool->slot_count)
            rebuild_index(arena, pool);
        else
            *find_slot(pool, entry) = count;
    }
    return count - 1;
}
