/* Chunks double in size. A reset keeps them as spares, so a batch stops calling malloc, and stops touching
 * new pages, once it has seen its largest file. */
#include "common/arena.h"

#include "common/memory.h"

#include <stdlib.h>

enum { FIRST_CHUNK_SIZE = 32 << 10, LARGEST_CHUNK_SIZE = 32 << 20, FIRST_LIST_CAPACITY = 4 };

typedef struct ArenaChunk {
    struct ArenaChunk *next;
    size_t size;
    char bytes[];
} ArenaChunk;

static ArenaChunk *pop_chunk(ArenaChunk **list) {
    ArenaChunk *chunk = *list;
    *list = chunk->next;
    return chunk;
}

static void push_chunk(ArenaChunk **list, ArenaChunk *chunk) {
    chunk->next = *list;
    *list = chunk;
}

static ArenaChunk *take_chunk(Arena *arena, size_t least) {
    while (arena->spares) {
        ArenaChunk *spare = pop_chunk(&arena->spares);
        if (spare->size >= least)
            return spare;
        free(spare);
    }
    size_t size = arena->chunks ? MIN(2 * arena->chunks->size, LARGEST_CHUNK_SIZE) : FIRST_CHUNK_SIZE;
    size = MAX(size, least);
    if (size > PTRDIFF_MAX - sizeof(ArenaChunk))
        memory_exhausted();
    ArenaChunk *chunk = memory_allocate(sizeof *chunk + size);
    chunk->size = size;
    return chunk;
}

void *arena_allocate_from_new_chunk(Arena *arena, size_t size) {
    ArenaChunk *chunk = take_chunk(arena, size);
    push_chunk(&arena->chunks, chunk);
    arena->next = chunk->bytes + size;
    arena->end = chunk->bytes + chunk->size;
    return chunk->bytes;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

Text arena_copy_text(Arena *arena, Text text) {
    char *copy = arena_allocate(arena, text.length + 1);
    if (text.length)
        memcpy(copy, text.bytes, text.length);
    copy[text.length] = '\0';
    return (Text){copy, text.length};
}

void arena_reset(Arena *arena) {
    while (arena->chunks)
        push_chunk(&arena->spares, pop_chunk(&arena->chunks));
    arena->next = arena->end = NULL;
}

void arena_free(Arena *arena) {
    arena_reset(arena);
    while (arena->spares)
        free(pop_chunk(&arena->spares));
}

void *arena_grow_list(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size) {
    if (count > UINT32_MAX / 2)
        memory_exhausted();
    *capacity = MAX(2 * count, FIRST_LIST_CAPACITY);
    void *grown = arena_allocate(arena, *capacity * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}
