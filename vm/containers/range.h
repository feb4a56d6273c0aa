/* range. */
#pragma once

#include "vm/core/type.h"

/* Iterates over a range whose items are all small ints. Others have an iterator of another type. */
typedef struct {
    Object object;
    int64_t next, step, remaining;
} RangeIterator;

extern Type range_type, range_iterator_type;
