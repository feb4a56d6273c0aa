/* Open addressing with linear probing, at most half full. */
#include "common/name.h"

enum { FIRST_CAPACITY = 512 };

static void grow(NameTable *table, Arena *arena) {
    uint32_t capacity = table->capacity ? 4 * table->capacity : FIRST_CAPACITY;
    const Name **slots = ARENA_NEW(arena, const Name *, capacity);
    for (uint32_t old = 0; old < table->capacity; old++) {
        const Name *name = table->slots[old];
        if (!name)
            continue;
        uint32_t at = name->hash & (capacity - 1);
        while (slots[at])
            at = (at + 1) & (capacity - 1);
        slots[at] = name;
    }
    table->slots = slots;
    table->capacity = capacity;
}

const Name *name_intern(NameTable *table, Arena *arena, Text text) {
    if (UNLIKELY(table->count >= table->capacity / 2))
        grow(table, arena);
    uint32_t hash = text_hash(text), mask = table->capacity - 1, at = hash & mask;
    for (const Name *name; (name = table->slots[at]); at = (at + 1) & mask)
        if (name->hash == hash && text_equal(name_text(name), text))
            return name;

    Name *name = arena_allocate(arena, sizeof *name + text.length + 1);
    *name = (Name){.hash = hash, .id = table->count++, .length = text.length};
    if (text.length)
        memcpy(name->bytes, text.bytes, text.length);
    name->bytes[text.length] = '\0';
    return table->slots[at] = name;
}
