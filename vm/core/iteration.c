/* Iteration over any value, and the two iterators that belong to no container. */
#include "vm/load/import.h"
#include "vm/runtime.h"

extern Type index_iterator_type, call_iterator_type;

Value iter_open(Value iterable) {
    UnarySlot open = type_of(iterable)->slots.iter;
    if (LIKELY(open)) {
        OWNED Value iterator = open(iterable);
        if (LIKELY(is_iterator(iterator)) || iterator == RAISED)
            return value_move(&iterator);
        return raise_error(&TypeError, "iter() returned non-iterator of type '%T'", iterator);
    }
    if (!is_sequence(iterable))
        return raise_error(&TypeError, "'%T' object is not iterable", iterable);
    SequenceIterator *iterator = object_new(&index_iterator_type);
    iterator->sequence = retain(iterable);
    return value_of(iterator);
}

Value iter_self(Value iterator) {
    return retain(iterator);
}

Value iter_next_failed(void) {
    return error_catch(&StopIteration) ? EXHAUSTED : RAISED;
}

Value iter_next(Value iterator) {
    /* A class can lose its __next__ during a loop. */
    UnarySlot next = type_of(iterator)->slots.next;
    if (UNLIKELY(!next))
        return raise_error(&TypeError, "'%T' object is not an iterator", iterator);
    Value item = stack_has_room("") ? next(iterator) : RAISED;
    return UNLIKELY(item == RAISED) ? iter_next_failed() : item;
}

static Value index_iterator_next(Value self) {
    SequenceIterator *iterator = AS(SequenceIterator, self);
    OWNED Value sequence = retain(iterator->sequence);
    if (!sequence)
        return EXHAUSTED;
    if (iterator->next == PTRDIFF_MAX)
        return raise_error(&OverflowError, "iter index too large");
    OWNED Value index = int_from(iterator->next);
    Value item = item_get(sequence, index);
    if (item != RAISED) {
        iterator->next++;
        return item;
    }
    if (!error_catch(&IndexError) && !error_catch(&StopIteration))
        return RAISED;
    replace_taking(&iterator->sequence, ABSENT);
    return EXHAUSTED;
}

METHOD(SequenceIterator, __length_hint__) {
    OWNED Value sequence = retain(self->sequence);
    if (!sequence)
        return small_int(0);
    if (!type_of(sequence)->slots.length)
        return NOT_IMPLEMENTED;
    ptrdiff_t length = value_length(sequence);
    return length < 0 ? RAISED : int_from(MAX(length - self->next, 0));
}

static Value reduce_exhausted(Value iter) {
    return TUPLE_TAKING(retain(iter), TUPLE_OF(value_of(&empty_tuple)));
}

METHOD(SequenceIterator, __reduce__) {
    OWNED Value iter = import_attribute("builtins", "iter");
    if (!self->sequence)
        return reduce_exhausted(iter);
    return TUPLE_TAKING(retain(iter), TUPLE_OF(self->sequence), int_from(self->next));
}

METHOD(SequenceIterator, __setstate__, POSITIONAL(INDEX, "state")) {
    self->next = MAX(args[0].index, 0);
    return NONE;
}

static const Member index_iterator_members[] = {
    NATIVE(SequenceIterator, __length_hint__),
    NATIVE(SequenceIterator, __reduce__),
    NATIVE(SequenceIterator, __setstate__),
    {0},
};

BUILTIN_TYPE(index_iterator_type, "iterator", .size = sizeof(SequenceIterator),
             .references = REFERENCES(SequenceIterator, sequence, sequence),
             .members = index_iterator_members, .slots = {.iter = iter_self, .next = index_iterator_next});

typedef struct {
    Object object;
    Value callable, sentinel; /* the first is ABSENT once exhausted */
} CallIterator;

Value iter_until(Value callable, Value sentinel) {
    if (!type_of(callable)->slots.call)
        return raise_error(&TypeError, "iter(v, w): v must be callable");
    CallIterator *iterator = object_new(&call_iterator_type);
    iterator->callable = retain(callable);
    iterator->sentinel = retain(sentinel);
    return value_of(iterator);
}

static Value call_iterator_next(Value self) {
    CallIterator *iterator = AS(CallIterator, self);
    OWNED Value callable = retain(iterator->callable);
    if (!callable)
        return EXHAUSTED;
    OWNED Value item = call_value(callable, NO_ARGUMENTS);
    if (item == RAISED && !error_catch(&StopIteration))
        return RAISED;
    Answer ends = item == RAISED || !iterator->callable ? ANSWER_YES : values_equal(iterator->sentinel, item);
    if (ends != ANSWER_YES)
        return ends == ANSWER_NO ? value_move(&item) : RAISED;
    replace_taking(&iterator->callable, ABSENT);
    return EXHAUSTED;
}

METHOD(CallIterator, __reduce__) {
    OWNED Value iter = import_attribute("builtins", "iter");
    if (!self->callable)
        return reduce_exhausted(iter);
    return TUPLE_TAKING(retain(iter), TUPLE_OF(self->callable, self->sentinel));
}

static const Member call_iterator_members[] = {NATIVE(CallIterator, __reduce__), {0}};

BUILTIN_TYPE(call_iterator_type, "callable_iterator", .size = sizeof(CallIterator),
             .references = REFERENCES(CallIterator, callable, sentinel), .members = call_iterator_members,
             .slots = {.iter = iter_self, .next = call_iterator_next});
