/* What lists and tuples share. A "sequence" here is either, or an instance of a subclass. */
#pragma once

#include "common/text.h"
#include "vm/containers/list.h"
#include "vm/containers/slice.h"
#include "vm/containers/tuple.h"
#include "vm/core/native.h"

static_assert(offsetof(List, length) == offsetof(Tuple, length), "either length is read the same way");

static inline bool is_exact_sequence(Value value) {
    return is_exact(value, &list_type) || is_exact(value, &tuple_type);
}

/* Both must be read again after any Python code has run. */
static inline ptrdiff_t sequence_length(Value sequence) {
    return AS(Tuple, sequence)->length;
}
static inline Value *sequence_items(Value sequence) {
    return object_type_of(object_of(sequence))->flags & TYPE_IS_LIST ? AS(List, sequence)->items
                                                                     : AS(Tuple, sequence)->items;
}

/* The iterable itself if it is an exact list or tuple, and otherwise a list of its items. */
Value sequence_from_iterable(Value iterable);

/* Each of these retains what it writes to `out`. */
static inline void sequence_copy(Value *out, const Value *items, size_t count) {
    for (size_t i = 0; i < count; i++)
        out[i] = retain(items[i]);
}
void sequence_copy_slice(Value *out, const Value *items, const SliceRange *range);
void sequence_copy_repeated(Value *out, const Value *items, size_t count, size_t times);

/* Whether there is room for that many copies. False with a MemoryError. */
bool sequence_admits_repeat(Value sequence, ptrdiff_t times);

/* Reads a subscript that is no slice. `kind` is "list" or "tuple". */
bool sequence_read_index(Value key, const char *kind, ptrdiff_t *index);

/* The first position of an item from `start` and before `stop`, or one of these. */
enum { SEQUENCE_MISSING = -1, SEQUENCE_RAISED = -2 };
ptrdiff_t sequence_find(Value sequence, Value item, ptrdiff_t start, ptrdiff_t stop);

/* Reads the `start` or `stop` of an index() method. It keeps `*bound` if the value is ABSENT. */
bool sequence_read_bound(Value value, ptrdiff_t length, ptrdiff_t *bound);

/* The items' reprs between two brackets. */
Value sequence_repr(Value sequence, char opening, char closing);

/* Slots, and the methods index() and count(). */
ptrdiff_t sequence_length_slot(Value sequence);
Answer sequence_contains(Value sequence, Value item);
Value sequence_compare(Value left, Value right, Relation relation);
void sequence_traverse(Value sequence, Visitor visit);
extern const Member sequence_members[];

/* sequence_iterator.c */

extern Type list_reverse_iterator_type;

static inline Value sequence_iterator_new(Type *type, Value sequence, ptrdiff_t first) {
    SequenceIterator *iterator = object_allocate(&type->shape, sizeof *iterator, true);
    iterator->sequence = retain(sequence);
    iterator->next = first;
    return value_of(iterator);
}

/* The builtin function that rebuilds a pickled iterator: iter or reversed. */
Value sequence_rebuilder(Value name);

/* A __reduce__ result that rebuilds an iterator from the list of what `iterator` has left, using that up. */
Value sequence_reduce_to_rest(Value iterator);
