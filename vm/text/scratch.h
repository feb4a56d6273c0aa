/* Buffers for building a result, recycled so that a short one costs no call to malloc. */
#pragma once

#include "common/text.h"

enum { SCRATCH_POOL_SIZE = 8, SCRATCH_KEPT_CAPACITY = 1 << 16 };

typedef struct {
    Buffer buffers[SCRATCH_POOL_SIZE];
    size_t count;
} ScratchPool;

extern ScratchPool scratch_pool;

/* An empty buffer whose `bytes` is not NULL. */
static inline Buffer scratch_take(void) {
    if (LIKELY(scratch_pool.count))
        return scratch_pool.buffers[--scratch_pool.count];
    Buffer buffer = {0};
    buffer_grow(&buffer, 0);
    return buffer;
}

static inline void scratch_return(Buffer *buffer) {
    if (LIKELY(scratch_pool.count < SCRATCH_POOL_SIZE && buffer->capacity <= SCRATCH_KEPT_CAPACITY))
        scratch_pool.buffers[scratch_pool.count++] = (Buffer){buffer->bytes, 0, buffer->capacity};
    else
        buffer_free(buffer);
}

/* As SCOPED_BUFFER. */
#define SCRATCH(name) __attribute__((cleanup(scratch_return))) Buffer name = scratch_take()
