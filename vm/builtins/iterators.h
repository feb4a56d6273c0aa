/* The builtins that make iterators, and those that use one up. */
#pragma once

#include "vm/core/native.h"
#include "vm/numbers/int.h"

extern Type enumerate_type, zip_type, map_type, filter_type, reversed_type;

/* sum, min, max, any, all and sorted. */
extern const Member aggregate_functions[];

typedef struct {
    Object object;
    Value iterator;
    Value count; /* an exact int */
} Enumerate;

static inline Value enumerate_take_count(Enumerate *self) {
    Value count = self->count;
    self->count =
        LIKELY(is_small_int(count)) ? int_from(small_int_value(count) + 1) : int_add(count, small_int(1));
    return count;
}

typedef struct {
    Object object;
    Value iterators; /* a tuple */
    bool strict;
} Zip;

/* A tuple with an iterator over each of the iterables. */
Value iterators_open_all(const Value *iterables, size_t count);

/* The iterator's next item for which the truth of `predicate(item)` is `wanted`. NONE tests the item itself.
 */
Value iterators_next_tested(Value iterator, Value predicate, Answer wanted);
