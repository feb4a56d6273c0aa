/* A stable sort of keys that takes linear time on input that is already in order. */
#pragma once

#include "vm/core/value.h"

/* Of two entries with different ranks the lower comes first, and their keys are never looked at. */
typedef struct {
    uint64_t rank;
    Value *key;
} SortEntry;

/* If `ranks_decide`, equal ranks mean equal keys. False if a comparison raised, which leaves any order. */
bool merge_sort(SortEntry *entries, size_t count, bool ranks_decide);

void merge_sort_reverse(SortEntry *entries, size_t count);
