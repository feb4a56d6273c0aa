#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *checked(void *block) {
    if (!block)
        memory_exhausted();
    return block;
}

void *memory_allocate(size_t size) {
    return checked(malloc(size ? size : 1));
}

void *memory_allocate_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t size) {
    return checked(realloc(block, size ? size : 1));
}

void memory_exhausted(void) {
    fputs("pystage: out of memory\n", stderr);
    exit(2);
}
