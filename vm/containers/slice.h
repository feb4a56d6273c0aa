/* slice, and the reading of indexes and slices that every sequence shares. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Object object;
    Value start, stop, step;
} Slice;

extern Type slice_type;

Value slice_new(Value start, Value stop, Value step);

/* The positions start, start + step, ... of which there are `count`. */
typedef struct {
    ptrdiff_t start, stop, step, count;
} SliceRange;

/* Reads the bounds, which may run __index__ and so change the sequence. slice_clip then fits them to it. */
bool slice_unpack(Value slice, SliceRange *range);
void slice_clip(SliceRange *range, ptrdiff_t length);

/* The same for a length of any size, as slice.indices does: a tuple of three ints. */
Value slice_indices(Value slice, Value length);

/* Counts a negative index from the end. False if it is out of range. */
static ALWAYS_INLINE bool index_resolve(ptrdiff_t *index, ptrdiff_t length) {
    if (*index < 0)
        *index += length;
    return (size_t)*index < (size_t)length;
}
