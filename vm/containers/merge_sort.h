/* A stable sort of keys that takes linear time on input that is already in order. */
#pragma once

#include "vm/core/value.h"

typedef struct {
    uint64_t rank;
    Value *key;
} SortEntry;

/* By rank or by key. False if a comparison raised, which leaves any order. */
bool merge_sort(SortEntry *entries, size_t count, bool by_rank);
