/* The iterators of lists and tuples, and the pickling of iterators in general. */
#include "vm/containers/sequence.h"
#include "vm/runtime.h"

Value sequence_rebuilder(Value name) {
    Value function = dict_lookup(vm.builtins, name);
    return function ? retain(function) : raise_with_value(&AttributeError, name);
}

Value sequence_reduce_to_rest(Value iterator) {
    Value rest = TUPLE_TAKING(list_from_iterable(iterator));
    return rest == RAISED ? RAISED : TUPLE_TAKING(sequence_rebuilder(NAME("iter")), rest);
}

static bool is_backward(const SequenceIterator *iterator) {
    return object_type_of(iterator) == &list_reverse_iterator_type;
}

static bool has_item(const SequenceIterator *iterator) {
    return iterator->sequence && (size_t)iterator->next < (size_t)sequence_length(iterator->sequence);
}

static NEVER_INLINE Value finish(SequenceIterator *iterator) {
    replace_taking(&iterator->sequence, ABSENT);
    return EXHAUSTED;
}

static Value tuple_iterator_next(Value self) {
    SequenceIterator *iterator = AS(SequenceIterator, self);
    return has_item(iterator) ? retain(tuple_items(iterator->sequence)[iterator->next++]) : finish(iterator);
}

static Value list_iterator_next(Value self) {
    SequenceIterator *iterator = AS(SequenceIterator, self);
    return has_item(iterator) ? retain(AS(List, iterator->sequence)->items[iterator->next++])
                              : finish(iterator);
}

static Value list_reverse_iterator_next(Value self) {
    SequenceIterator *iterator = AS(SequenceIterator, self);
    return has_item(iterator) ? retain(AS(List, iterator->sequence)->items[iterator->next--])
                              : finish(iterator);
}

METHOD(SequenceIterator, __length_hint__) {
    if (!has_item(self))
        return small_int(0);
    return small_int(is_backward(self) ? self->next + 1 : sequence_length(self->sequence) - self->next);
}

METHOD(SequenceIterator, __reduce__) {
    Value function = sequence_rebuilder(is_backward(self) ? NAME("reversed") : NAME("iter"));
    if (self->sequence)
        return TUPLE_TAKING(function, TUPLE_OF(self->sequence), small_int(self->next));
    return TUPLE_TAKING(
        function, TUPLE_TAKING(object_type_of(self) == &tuple_iterator_type ? tuple_new(0) : list_new()));
}

METHOD(SequenceIterator, __setstate__, POSITIONAL(INDEX, "state")) {
    ptrdiff_t lowest = object_type_of(self) == &tuple_iterator_type ? 0 : -1;
    if (self->sequence)
        self->next = MAX(lowest, MIN(args[0].index, sequence_length(self->sequence) - is_backward(self)));
    return NONE;
}

static const Member members[] = {
    NATIVE(SequenceIterator, __length_hint__),
    NATIVE(SequenceIterator, __reduce__),
    NATIVE(SequenceIterator, __setstate__),
    {0},
};

#define SEQUENCE_ITERATOR(variable, name, next_slot)                                                         \
    BUILTIN_TYPE(variable, name, .size = sizeof(SequenceIterator),                                           \
                 .references = REFERENCES(SequenceIterator, sequence, sequence),                             \
                 .slots = {.iter = iter_self, .next = next_slot}, .members = members)

SEQUENCE_ITERATOR(tuple_iterator_type, "tuple_iterator", tuple_iterator_next);
SEQUENCE_ITERATOR(list_iterator_type, "list_iterator", list_iterator_next);
SEQUENCE_ITERATOR(list_reverse_iterator_type, "list_reverseiterator", list_reverse_iterator_next);
