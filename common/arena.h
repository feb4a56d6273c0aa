/* A bump allocator whose blocks are all freed at once, and growable lists that live in one. */
#pragma once

#include "common/text.h"

enum { ARENA_ALIGNMENT = 8 };

/* A zeroed Arena is empty and ready for use. */
typedef struct Arena {
    char *next;
    char *end;
    struct ArenaChunk *chunks; /* in use, newest first */
    struct ArenaChunk *spares;
} Arena;

void *arena_allocate_from_new_chunk(Arena *arena, size_t size);

/* The block is not cleared. */
static inline void *arena_allocate(Arena *arena, size_t size) {
    size = (size + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
        return arena_allocate_from_new_chunk(arena, size);
    void *block = arena->next;
    arena->next += size;
    return block;
}

/* `count` zeroed values of `Type`. */
#define ARENA_NEW(arena, Type, count) ((Type *)arena_allocate_zeroed((arena), sizeof(Type) * (count)))

static inline void *arena_allocate_zeroed(Arena *arena, size_t size) {
    return memset(arena_allocate(arena, size), 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* The copy is followed by a NUL. */
Text arena_copy_text(Arena *arena, Text text);

/* Frees every block but keeps the memory for the next file. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

/* A zeroed list is empty. Pushing may move the items. */
#define LIST(Type)                                                                                           \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

#define LIST_PUSH(arena, list, ...)                                                                          \
    do {                                                                                                     \
        __typeof__(&*(list)) list_ = (list);                                                                 \
        __typeof__(*list_->items) item_ = (__VA_ARGS__);                                                     \
        if (UNLIKELY(list_->count >= list_->capacity))                                                       \
            list_->items =                                                                                   \
                arena_grow_list((arena), list_->items, list_->count, &list_->capacity, sizeof item_);        \
        list_->items[list_->count++] = item_;                                                                \
    } while (0)

/* Points `item` at each element of a list in turn. */
#define FOR_EACH(item, list)                                                                                 \
    for (__typeof__(&*(list).items) item = (list).items; item && item < (list).items + (list).count; item++)

void *arena_grow_list(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size);
