/* The layout of a frame's local slots, from a code object's three lists of variables. */
#include "compile/compile.h"
#include "compile/pool.h"

static Pool pool_of(Arena *arena, NameList names) {
    Pool pool = {0};
    FOR_EACH (name, names)
        pool_add(arena, &pool, *name);
    return pool;
}

NameList code_slot_names(Arena *arena, const Code *code) {
    if (!code->cellvars.count && !code->freevars.count)
        return (NameList){code->varnames.items, code->varnames.count, code->varnames.count};
    Pool locals = pool_of(arena, code->varnames);
    NameList slots = {0};
    FOR_EACH (name, code->varnames)
        LIST_PUSH(arena, &slots, *name);
    FOR_EACH (name, code->cellvars)
        if (pool_find(&locals, *name) == NOT_IN_POOL)
            LIST_PUSH(arena, &slots, *name);
    FOR_EACH (name, code->freevars)
        LIST_PUSH(arena, &slots, *name);
    return slots;
}

const uint8_t *code_slot_kinds(Arena *arena, const Code *code) {
    NameList slots = code_slot_names(arena, code);
    Pool cells = pool_of(arena, code->cellvars);
    uint8_t local = code->flags & CODE_OPTIMIZED ? SLOT_LOCAL : SLOT_LOCAL | SLOT_HIDDEN;
    uint8_t *kinds = arena_allocate(arena, slots.count);
    uint32_t first_free = slots.count - code->freevars.count;
    for (uint32_t slot = 0; slot < first_free; slot++) {
        kinds[slot] = slot < code->varnames.count ? local : 0;
        if (cells.entries.count && pool_find(&cells, slots.items[slot]) != NOT_IN_POOL)
            kinds[slot] |= SLOT_CELL;
    }
    memset(kinds + first_free, SLOT_FREE, code->freevars.count);
    return kinds;
}
