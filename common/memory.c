#include "common/memory.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_BLOCK_SIZE = 16 << 20 };

/* On a very large file, faults on small pages would take as long as the work. */
static void *prepared(void *block, size_t size) {
    if (!block)
        memory_exhausted();
    if (size >= HUGE_BLOCK_SIZE) {
        size_t into_page = (uintptr_t)block % getpagesize();
        madvise((char *)block - into_page, into_page + malloc_usable_size(block), MADV_HUGEPAGE);
    }
    return block;
}

void *memory_allocate(size_t size) {
    return prepared(malloc(size ? size : 1), size);
}

void *memory_allocate_zeroed(size_t count, size_t size) {
    return prepared(calloc(count ? count : 1, size ? size : 1), count * size);
}

void *memory_resize(void *block, size_t size) {
    return prepared(realloc(block, size ? size : 1), size);
}

void memory_exhausted(void) {
    fputs("pystage: out of memory\n", stderr);
    exit(2);
}
