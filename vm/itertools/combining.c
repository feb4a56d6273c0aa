/* accumulate, batched, chain, pairwise, starmap and zip_longest: the iterators that put items together. */
#include "vm/builtins/iterators.h"
#include "vm/itertools/itertools.h"

typedef struct {
    Object object;
    Value iterator, function;
    Value total;         /* ABSENT before the first item */
    bool is_total_given; /* false while it is the initial value, which comes first */
} Accumulate;

CONSTRUCTOR(Accumulate, "accumulate", NAMED(VALUE, "iterable"), NAMED_OR(VALUE, "func", NONE),
            KEYWORD_OR(VALUE, "initial", NONE)) {
    Accumulate *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    self->function = retain(args[1].value);
    self->total = args[2].value == NONE ? ABSENT : retain(args[2].value);
    return value_of(self);
}

static Value accumulate_next(Value value) {
    Accumulate *self = AS(Accumulate, value);
    OWNED Value next = self->total && !self->is_total_given ? retain(self->total) : iter_next(self->iterator);
    if (is_item(next) && self->is_total_given) {
        OWNED Value total = retain(self->total);
        replace_taking(&next, self->function == NONE ? operate(NUMBER_ADD, total, next)
                                                     : call_value(self->function, ARGUMENTS(total, next)));
    }
    if (is_item(next)) {
        self->is_total_given = true;
        replace_taking(&self->total, retain(next));
    }
    return value_move(&next);
}

METHOD(Accumulate, __reduce__) {
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->iterator, self->function),
                                   self->total ? TUPLE_OF(self->total, bool_from(self->is_total_given))
                                               : ABSENT);
}

METHOD(Accumulate, __setstate__, POSITIONAL(VALUE, "state")) {
    if (!itertools_check_state(args[0].value, 2, 2))
        return RAISED;
    self->is_total_given = tuple_items(args[0].value)[1] == TRUE;
    replace_taking(&self->total, retain(tuple_items(args[0].value)[0]));
    return NONE;
}

static const Member accumulate_members[] = {
    NATIVE(Accumulate, __reduce__), NATIVE(Accumulate, __setstate__), {0}};

ITERTOOL(accumulate, Accumulate, iterator, total, .doc = "Gives running totals.",
         .members = accumulate_members);

typedef struct {
    Object object;
    Value iterator; /* ABSENT once exhausted */
    ptrdiff_t size;
    bool strict;
} Batched;

CONSTRUCTOR(Batched, "batched", NAMED(VALUE, "iterable"), NAMED(INDEX, "n"),
            KEYWORD_OR(TRUTH, "strict", false)) {
    if (args[1].index < 1)
        return raise_error(&ValueError, "n must be at least one");
    Batched *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    self->size = args[1].index;
    self->strict = args[2].truth;
    return value_of(self);
}

static Value take_batch(const Batched *self, Value iterator) {
    OWNED Value collected = list_new();
    const List *batch = AS(List, collected);
    Value item = EXHAUSTED;
    while (batch->length < self->size && is_item(item = iter_next(iterator)))
        list_append_taking(collected, item);
    if (item == RAISED || !batch->length)
        return item;
    if (self->strict && batch->length < self->size)
        return raise_error(&ValueError, "batched(): incomplete batch");
    return tuple_from_iterable(collected);
}

static Value batched_next(Value value) {
    Batched *self = AS(Batched, value);
    OWNED Value iterator = retain(self->iterator);
    Value batch = iterator ? take_batch(self, iterator) : EXHAUSTED;
    if (!is_item(batch))
        replace_taking(&self->iterator, ABSENT);
    return batch;
}

ITERTOOL(batched, Batched, iterator, iterator, .doc = "Gives the items in tuples of n.");

typedef struct {
    Object object;
    Value sources; /* ABSENT once exhausted */
    Value active;  /* or ABSENT */
} Chain;

static Value chain_new(Type *type, Value iterables) {
    Chain *self = itertools_new(type, iterables);
    return self ? value_of(self) : RAISED;
}

CONSTRUCTOR(Chain, "chain", REST("iterables")) {
    OWNED Value iterables = tuple_from_values(args[0].rest.values, args[0].rest.count);
    return chain_new(type, iterables);
}

CLASS_METHOD(Chain, from_iterable, POSITIONAL(VALUE, "iterable")) {
    return chain_new(type, args[0].value);
}

static Value open_next_source(Chain *self) {
    OWNED Value sources = retain(self->sources);
    OWNED Value iterable = UNLIKELY(vm.pending) && !pending_work_run() ? RAISED : iter_next(sources);
    return is_item(iterable) ? iter_open(iterable) : iterable;
}

static Value chain_next(Value value) {
    Chain *self = AS(Chain, value);
    while (self->sources) {
        OWNED Value active = self->active ? retain(self->active) : open_next_source(self);
        if (!is_item(active)) {
            replace_taking(&self->sources, ABSENT);
            return active;
        }
        if (active != self->active)
            replace_taking(&self->active, retain(active));
        Value item = iter_next(active);
        if (item != EXHAUSTED)
            return item;
        replace_taking(&self->active, ABSENT);
    }
    return EXHAUSTED;
}

METHOD(Chain, __reduce__) {
    Value state = !self->sources ? ABSENT
                  : self->active ? TUPLE_OF(self->sources, self->active)
                                 : TUPLE_OF(self->sources);
    return itertools_reduce_taking(object_type_of(self), tuple_new(0), state);
}

METHOD(Chain, __setstate__, POSITIONAL(VALUE, "state")) {
    if (!itertools_check_state(args[0].value, 1, 2))
        return RAISED;
    const Tuple *state = AS(Tuple, args[0].value);
    if (!is_iterator(state->items[0]) || !is_iterator(state->items[state->length - 1]))
        return raise_error(&TypeError, "Arguments must be iterators.");
    replace_taking(&self->sources, retain(state->items[0]));
    replace_taking(&self->active, state->length > 1 ? retain(state->items[1]) : ABSENT);
    return NONE;
}

static const Member chain_members[] = {
    NATIVE(Chain, from_iterable),
    NATIVE(Chain, __reduce__),
    NATIVE(Chain, __setstate__),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

ITERTOOL(chain, Chain, sources, active, .doc = "Gives the items of several iterables in turn.",
         .members = chain_members);

typedef struct {
    Object object;
    Value iterator, previous; /* both ABSENT once exhausted */
} Pairwise;

CONSTRUCTOR(Pairwise, "pairwise", POSITIONAL(VALUE, "iterable")) {
    Pairwise *self = itertools_new(type, args[0].value);
    return self ? value_of(self) : RAISED;
}

/* Gives the next item, which also becomes the previous one. */
static Value pairwise_advance(Pairwise *self) {
    OWNED Value iterator = retain(self->iterator);
    Value item = iterator ? iter_next(iterator) : EXHAUSTED;
    replace_taking(&self->previous, is_item(item) ? retain(item) : ABSENT);
    if (!is_item(item))
        replace_taking(&self->iterator, ABSENT);
    return item;
}

static Value pairwise_next(Value value) {
    Pairwise *self = AS(Pairwise, value);
    OWNED Value first = self->previous ? retain(self->previous) : pairwise_advance(self);
    Value second = is_item(first) ? pairwise_advance(self) : first;
    return is_item(second) ? tuple_pair_taking(value_move(&first), second) : second;
}

ITERTOOL(pairwise, Pairwise, iterator, previous, .doc = "Gives each item together with the one after it.");

typedef struct {
    Object object;
    Value iterator, function;
} Starmap;

CONSTRUCTOR(Starmap, "starmap", POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "iterable")) {
    Starmap *self = itertools_new(type, args[1].value);
    if (!self)
        return RAISED;
    self->function = retain(args[0].value);
    return value_of(self);
}

static Value starmap_next(Value value) {
    const Starmap *self = AS(Starmap, value);
    OWNED Value item = iter_next(self->iterator);
    OWNED Value arguments = is_item(item) ? tuple_from_iterable(item) : item;
    return is_item(arguments) ? call_unpacked(self->function, arguments, ABSENT) : arguments;
}

METHOD(Starmap, __reduce__) {
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->function, self->iterator), ABSENT);
}

static const Member starmap_members[] = {NATIVE(Starmap, __reduce__), {0}};

ITERTOOL(starmap, Starmap, iterator, function, .doc = "Calls a function with each item as its arguments.",
         .members = starmap_members);

typedef struct {
    Object object;
    Value iterators; /* a tuple, with the empty tuple in the place of each one that is exhausted */
    Value filler;
    ptrdiff_t active;
} ZipLongest;

CONSTRUCTOR(ZipLongest, "zip_longest", REST("iterables"), KEYWORD_OR(VALUE, "fillvalue", NONE)) {
    Value iterators = iterators_open_all(args[0].rest.values, args[0].rest.count);
    if (iterators == RAISED)
        return RAISED;
    ZipLongest *self = object_new(type);
    *self = (ZipLongest){self->object, iterators, retain(args[1].value), tuple_length(iterators)};
    return value_of(self);
}

static Value next_or_filler(ZipLongest *self, Value *place) {
    if (*place == value_of(&empty_tuple))
        return retain(self->filler);
    OWNED Value iterator = retain(*place);
    Value item = iter_next(iterator);
    if (is_item(item))
        return item;
    self->active = item == RAISED ? 0 : self->active - 1;
    replace_taking(place, tuple_new(0));
    return self->active > 0 ? retain(self->filler) : item;
}

static Value zip_longest_next(Value value) {
    ZipLongest *self = AS(ZipLongest, value);
    if (self->active <= 0)
        return EXHAUSTED;
    OWNED Value row = tuple_new(tuple_length(self->iterators));
    for (ptrdiff_t i = 0; i < tuple_length(row); i++) {
        Value item = next_or_filler(self, &tuple_items(self->iterators)[i]);
        if (!is_item(item))
            return item;
        tuple_items(row)[i] = item;
    }
    return value_move(&row);
}

METHOD(ZipLongest, __reduce__) {
    return itertools_reduce_taking(
        object_type_of(self), tuple_from_values(tuple_items(self->iterators), tuple_length(self->iterators)),
        retain(self->filler));
}

METHOD(ZipLongest, __setstate__, POSITIONAL(VALUE, "state")) {
    replace_taking(&self->filler, retain(args[0].value));
    return none_or_raised(itertools_warn_of_pickling());
}

static const Member zip_longest_members[] = {
    NATIVE(ZipLongest, __reduce__), NATIVE(ZipLongest, __setstate__), {0}};

ITERTOOL(zip_longest, ZipLongest, iterators, filler,
         .doc = "As zip, but fills in for the iterables that end first.", .members = zip_longest_members);
