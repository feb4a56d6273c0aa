/* Lines two sequences up, so that as many equal items as possible face each other. */
#pragma once

#include "common/arena.h"

enum { UNMATCHED = -1 };

typedef struct {
    const uint32_t *items;
    int32_t count;
} Sequence;

/* For each item on the left, the index of its partner on the right, or UNMATCHED. */
const int32_t *align_sequences(Arena *arena, Sequence left, Sequence right);
