/* enumerate, zip, map, filter and reversed. */
#include "vm/builtins/iterators.h"

#include "vm/containers/item_reader.h"
#include "vm/runtime.h"

CONSTRUCTOR(Enumerate, "enumerate", NAMED(VALUE, "iterable"), NAMED_OR(INT, "start", ABSENT)) {
    Value iterator = iter_open(args[0].value);
    if (iterator == RAISED)
        return RAISED;
    Enumerate *self = object_new(type);
    self->iterator = iterator;
    self->count = args[1].value ? retain(args[1].value) : small_int(0);
    return value_of(self);
}

static Value enumerate_next(Value value) {
    Enumerate *self = AS(Enumerate, value);
    Value item = item_next(self->iterator);
    return is_item(item) ? tuple_pair_taking(enumerate_take_count(self), item) : item;
}

METHOD(Enumerate, __reduce__) {
    return TUPLE_TAKING(retain_object(object_type_of(self)), TUPLE_OF(self->iterator, self->count));
}

static const Member enumerate_members[] = {
    NATIVE(Enumerate, __reduce__), MORE_MEMBERS(generic_alias_members), {0}};

BUILTIN_TYPE(enumerate_type, "enumerate", .doc = "Pairs each item of an iterable with its number.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(Enumerate),
             .references = REFERENCES(Enumerate, iterator, count),
             .slots = {.construct = Enumerate_construct, .iter = iter_self, .next = enumerate_next},
             .members = enumerate_members);

Value iterators_open_all(const Value *iterables, size_t count) {
    OWNED Value iterators = tuple_new(count);
    for (size_t i = 0; i < count; i++) {
        Value iterator = iter_open(iterables[i]);
        if (iterator == RAISED)
            return RAISED;
        tuple_items(iterators)[i] = iterator;
    }
    return value_move(&iterators);
}

/* A tuple of each iterator's next item. Otherwise `*stopped` is the position of the one that gave none. */
static ALWAYS_INLINE Value next_of_each(const Tuple *iterators, ptrdiff_t *stopped) {
    Tuple *row = tuple_allocate(iterators->length);
    for (row->length = 0; row->length < iterators->length; row->length++) {
        Value item = item_next(iterators->items[row->length]);
        if (!is_item(item)) {
            *stopped = row->length;
            release_object(row);
            return item;
        }
        row->items[row->length] = item;
    }
    return value_of(row);
}

CONSTRUCTOR(Zip, "zip", REST("iterables"), KEYWORD_OR(TRUTH, "strict", false)) {
    Value iterators = iterators_open_all(args[0].rest.values, args[0].rest.count);
    if (iterators == RAISED)
        return RAISED;
    Zip *self = object_new(type);
    self->iterators = iterators;
    self->strict = args[1].truth;
    return value_of(self);
}

static Value raise_unequal(ptrdiff_t position, const char *comparison) {
    if (position == 1)
        return raise_error(&ValueError, "zip() argument 2 is %s than argument 1", comparison);
    return raise_error(&ValueError, "zip() argument %zd is %s than arguments 1-%zd", position + 1, comparison,
                       position);
}

static Value check_all_exhausted(const Tuple *iterators, ptrdiff_t stopped) {
    if (stopped)
        return raise_unequal(stopped, "shorter");
    for (ptrdiff_t i = 1; i < iterators->length; i++) {
        OWNED Value item = item_next(iterators->items[i]);
        if (item != EXHAUSTED)
            return item == RAISED ? RAISED : raise_unequal(i, "longer");
    }
    return EXHAUSTED;
}

static Value zip_next(Value value) {
    const Zip *self = AS(Zip, value);
    const Tuple *iterators = AS(Tuple, self->iterators);
    ptrdiff_t stopped = 0;
    Value row = iterators->length ? next_of_each(iterators, &stopped) : EXHAUSTED;
    return row == EXHAUSTED && self->strict ? check_all_exhausted(iterators, stopped) : row;
}

METHOD(Zip, __reduce__) {
    Value type = value_of(object_type_of(self));
    return self->strict ? TUPLE_OF(type, self->iterators, TRUE) : TUPLE_OF(type, self->iterators);
}

METHOD(Zip, __setstate__, POSITIONAL(TRUTH, "state")) {
    self->strict = args[0].truth;
    return NONE;
}

static const Member zip_members[] = {NATIVE(Zip, __reduce__), NATIVE(Zip, __setstate__), {0}};

BUILTIN_TYPE(zip_type, "zip", .doc = "Gives a tuple of one item from each iterable, until one of them ends.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(Zip),
             .references = REFERENCES(Zip, iterators, iterators),
             .slots = {.construct = Zip_construct, .iter = iter_self, .next = zip_next},
             .members = zip_members);

typedef struct {
    Object object;
    Value function, iterators;
} Map;

CONSTRUCTOR(Map, "map", REST("arguments")) {
    if (args[0].rest.count < 2)
        return raise_error(&TypeError, "map() must have at least two arguments.");
    Value iterators = iterators_open_all(args[0].rest.values + 1, args[0].rest.count - 1);
    if (iterators == RAISED)
        return RAISED;
    Map *self = object_new(type);
    self->function = retain(args[0].rest.values[0]);
    self->iterators = iterators;
    return value_of(self);
}

static Value map_next(Value value) {
    const Map *self = AS(Map, value);
    const Tuple *iterators = AS(Tuple, self->iterators);
    if (iterators->length == 1) {
        OWNED Value item = item_next(iterators->items[0]);
        return is_item(item) ? call_value(self->function, ARGUMENTS(item)) : item;
    }
    ptrdiff_t stopped;
    OWNED Value row = next_of_each(iterators, &stopped);
    return is_item(row) ? call_value(self->function, &(Arguments){tuple_items(row), tuple_length(row), NULL})
                        : row;
}

METHOD(Map, __reduce__) {
    OWNED Value function = TUPLE_OF(self->function);
    return TUPLE_TAKING(retain_object(object_type_of(self)), operate(NUMBER_ADD, function, self->iterators));
}

static const Member map_members[] = {NATIVE(Map, __reduce__), {0}};

BUILTIN_TYPE(map_type, "map",
             .doc = "Calls a function with one item from each iterable, until one of them ends.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(Map),
             .references = REFERENCES(Map, function, iterators),
             .slots = {.construct = Map_construct, .iter = iter_self, .next = map_next},
             .members = map_members);

typedef struct {
    Object object;
    Value predicate, iterator;
} Filter;

CONSTRUCTOR(Filter, "filter", POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "iterable")) {
    Value iterator = iter_open(args[1].value);
    if (iterator == RAISED)
        return RAISED;
    Filter *self = object_new(type);
    self->predicate = retain(args[0].value);
    self->iterator = iterator;
    return value_of(self);
}

Value iterators_next_tested(Value iterator, Value predicate, Answer wanted) {
    for (;;) {
        OWNED Value item = item_next(iterator);
        if (!is_item(item))
            return item;
        OWNED Value verdict = predicate == NONE ? retain(item) : call_value(predicate, ARGUMENTS(item));
        Answer truth = is_bool(verdict)    ? verdict == TRUE
                       : verdict == RAISED ? ANSWER_RAISED
                                           : value_truth(verdict);
        if (truth == wanted)
            return value_move(&item);
        if (truth == ANSWER_RAISED || (UNLIKELY(vm.pending) && !pending_work_run()))
            return RAISED;
    }
}

static Value filter_next(Value self) {
    return iterators_next_tested(AS(Filter, self)->iterator, AS(Filter, self)->predicate, ANSWER_YES);
}

METHOD(Filter, __reduce__) {
    return TUPLE_TAKING(retain_object(object_type_of(self)), TUPLE_OF(self->predicate, self->iterator));
}

static const Member filter_members[] = {NATIVE(Filter, __reduce__), {0}};

BUILTIN_TYPE(filter_type, "filter", .doc = "Gives the items for which a function is true.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(Filter),
             .references = REFERENCES(Filter, predicate, iterator),
             .slots = {.construct = Filter_construct, .iter = iter_self, .next = filter_next},
             .members = filter_members);

/* Its `next` counts down. */
typedef SequenceIterator Reversed;

CONSTRUCTOR(Reversed, "reversed", POSITIONAL(VALUE, "sequence")) {
    Value sequence = args[0].value;
    OWNED Value method = attribute_find_special(sequence, NAME("__reversed__"));
    if (method && method != NONE)
        return method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
    if (method == NONE || !is_sequence(sequence))
        return raise_error(&TypeError, "'%T' object is not reversible", sequence);
    ptrdiff_t length = value_length(sequence);
    if (length < 0)
        return RAISED;
    Reversed *self = object_new(type);
    self->sequence = retain(sequence);
    self->next = length - 1;
    return value_of(self);
}

static Value reversed_next(Value value) {
    Reversed *self = AS(Reversed, value);
    OWNED Value sequence = retain(self->sequence);
    OWNED Value index = int_from(self->next);
    Value item = sequence && self->next >= 0 ? item_get(sequence, index) : EXHAUSTED;
    if (is_item(item)) {
        self->next--;
        return item;
    }
    replace_taking(&self->sequence, ABSENT);
    return item == RAISED && error_catch(&IndexError) ? EXHAUSTED : item;
}

METHOD(Reversed, __length_hint__) {
    OWNED Value sequence = retain(self->sequence);
    ptrdiff_t length = sequence ? value_length(sequence) : 0;
    return length < 0 ? RAISED : int_from(self->next < length && sequence ? self->next + 1 : 0);
}

METHOD(Reversed, __reduce__) {
    Value type = retain_object(object_type_of(self));
    if (!self->sequence)
        return TUPLE_TAKING(type, TUPLE_TAKING(tuple_new(0)));
    return TUPLE_TAKING(type, TUPLE_OF(self->sequence), int_from(self->next));
}

METHOD(Reversed, __setstate__, POSITIONAL(INDEX, "state")) {
    OWNED Value sequence = retain(self->sequence);
    ptrdiff_t length = sequence ? value_length(sequence) : 0;
    if (length >= 0)
        self->next = MAX(-1, MIN(args[0].index, length - 1));
    return none_or_raised(length >= 0);
}

static const Member reversed_members[] = {
    NATIVE(Reversed, __length_hint__), NATIVE(Reversed, __reduce__), NATIVE(Reversed, __setstate__), {0}};

BUILTIN_TYPE(reversed_type, "reversed", .doc = "Gives the items of a sequence from last to first.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(Reversed),
             .references = REFERENCES(Reversed, sequence, sequence),
             .slots = {.construct = Reversed_construct, .iter = iter_self, .next = reversed_next},
             .members = reversed_members);
