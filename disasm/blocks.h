/* A listing's basic blocks, and the edges between them. */
#pragma once

#include "disasm/listing.h"

typedef enum { EDGE_PLAIN, EDGE_TRUE, EDGE_FALSE, EDGE_LOOP, EDGE_EXCEPTION } EdgeKind;

typedef struct {
    uint32_t from, to; /* blocks */
    EdgeKind kind;
    const char *label; /* may be empty */
} Edge;

typedef struct {
    LIST(uint32_t) starts; /* each block's first step, and then the number of steps */
    LIST(Edge) edges;
} Blocks;

/* A block also ends where a handler's range does, so that each has at most one handler. */
Blocks blocks_find(Arena *arena, const Listing *listing);

static inline uint32_t blocks_count(const Blocks *blocks) {
    return blocks->starts.count - 1;
}
