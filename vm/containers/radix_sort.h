/* A stable sort of entries by their ranks alone, in time that does not depend on their order. */
#pragma once

#include "vm/containers/merge_sort.h"

void radix_sort(SortEntry *entries, size_t count);
