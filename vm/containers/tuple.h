/* tuple. */
#pragma once

#include "vm/core/object.h"

struct Tuple {
    Object object;
    ptrdiff_t length;
    Value items[];
};

/* Iterates over a tuple or a list. */
typedef struct {
    Object object;
    Value sequence; /* ABSENT once exhausted */
    ptrdiff_t next;
} SequenceIterator;

extern Type tuple_type, tuple_iterator_type;

/* The only exact tuple of length 0. */
extern Tuple empty_tuple;

static inline bool is_tuple(Value value) {
    return has_type_flag(value, TYPE_IS_TUPLE);
}
static inline ptrdiff_t tuple_length(Value tuple) {
    return AS(Tuple, tuple)->length;
}
static inline Value *tuple_items(Value tuple) {
    return AS(Tuple, tuple)->items;
}

/* A tuple of at least one item, all of which the caller sets before any Python code runs. */
static ALWAYS_INLINE Tuple *tuple_allocate(size_t length) {
    Tuple *tuple = object_allocate(&tuple_type.shape, sizeof(Tuple) + length * sizeof(Value), true);
    tuple->length = (ptrdiff_t)length;
    return tuple;
}

static ALWAYS_INLINE Value tuple_pair_taking(Value first, Value second) {
    Tuple *pair = tuple_allocate(2);
    pair->items[0] = first;
    pair->items[1] = second;
    return value_of(pair);
}

Value tuple_new(size_t length); /* its items are ABSENT, for the caller to fill in */
Value tuple_from_values(const Value *values, size_t count);
Value tuple_from_values_taking(const Value *values, size_t count);
Value tuple_from_iterable(Value iterable);

/* A tuple of borrowed values, and one of owned values, any of which may be RAISED to make the result so. */
#define TUPLE_OF(...)                                                                                        \
    tuple_from_values((const Value[]){__VA_ARGS__}, COUNT_OF(((const Value[]){__VA_ARGS__})))
#define TUPLE_TAKING(...)                                                                                    \
    tuple_from_results_taking((const Value[]){__VA_ARGS__}, COUNT_OF(((const Value[]){__VA_ARGS__})))

Value tuple_from_results_taking(const Value *values, size_t count);

/* A tuple, or an instance of a subclass such as a named tuple. */
Value tuple_of_type(Type *type, const Value *values, size_t count);

Hash tuple_hash(Value tuple);
