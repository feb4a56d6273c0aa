/* The runtime's allocator: pages of equal blocks for small sizes, and malloc beyond them.
 *
 * Blocks have no header, so whoever frees one states its size. Objects that may be part of a cycle have pages
 * of their own, which the collector walks; nothing links them together.
 *
 * Allocation does not fail and never runs Python code. Where a program chooses the size, ask heap_admits. */
#pragma once

#include "common/base.h"

enum {
    HEAP_GRAIN = 16,
#ifdef PYSTAGE_SANITIZED
    HEAP_SMALL_LIMIT = 0, /* so that AddressSanitizer sees every block */
#else
    HEAP_SMALL_LIMIT = 512,
#endif
    /* A size class is a number of grains, plus this for tracked objects. No grains means a large block. */
    HEAP_TRACKED_CLASSES = 64,
    HEAP_CLASS_COUNT = 2 * HEAP_TRACKED_CLASSES,
};

/* The link is the second word, so that the collector can see from its flags that a free block is no object.
 */
typedef struct FreeBlock {
    uint64_t header;
    struct FreeBlock *next;
} FreeBlock;

extern FreeBlock *heap_free_lists[HEAP_CLASS_COUNT];

FreeBlock *heap_add_page(size_t size_class);
void *heap_allocate_large(size_t size, bool tracked);
void heap_free_large(void *bytes);
size_t heap_large_size(const void *bytes);

static inline bool heap_is_small(size_t size) {
    return size > 0 && size <= HEAP_SMALL_LIMIT;
}
static inline size_t heap_grains(size_t size) {
    return (size + HEAP_GRAIN - 1) / HEAP_GRAIN;
}

static ALWAYS_INLINE void *heap_take_block(size_t size_class) {
    FreeBlock *block = heap_free_lists[size_class];
    if (UNLIKELY(!block))
        block = heap_add_page(size_class);
    heap_free_lists[size_class] = block->next;
    return block;
}

static ALWAYS_INLINE void heap_return_block(void *block, size_t size_class) {
    *(FreeBlock *)block = (FreeBlock){0, heap_free_lists[size_class]};
    heap_free_lists[size_class] = block;
}

/* Memory that is no object, such as a list's items. It is not cleared. Size 0 gives NULL. */
static inline void *heap_allocate(size_t size) {
    if (LIKELY(heap_is_small(size)))
        return heap_take_block(heap_grains(size));
    return size ? heap_allocate_large(size, false) : NULL;
}

static inline void heap_free(void *block, size_t size) {
    if (LIKELY(heap_is_small(size)))
        heap_return_block(block, heap_grains(size));
    else if (size)
        heap_free_large(block);
}

void *heap_resize(void *bytes, size_t old_size, size_t new_size);

/* Whether `count` items of `item_size` bytes could be allocated. False with a MemoryError. */
bool heap_admits(size_t count, size_t item_size);

/* Shows `visit` every block that is or could be a tracked object. It must not allocate or free. */
void heap_each_tracked(void (*visit)(void *block));

/* Makes empty pages available to every size class. Returns the bytes still in use. */
size_t heap_trim(void);

/* Keeps a loop over a few values from becoming a library call, or vector code that stalls on recent stores.
 */
#define KEEP_SCALAR(value) __asm__("" : "+r"(value))
