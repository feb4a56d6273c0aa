/* compress, dropwhile, takewhile, filterfalse and islice: the iterators that leave items out. */
#include "vm/builtins/iterators.h"
#include "vm/itertools/itertools.h"

typedef struct {
    Object object;
    Value data, selectors;
} Compress;

CONSTRUCTOR(Compress, "compress", NAMED(VALUE, "data"), NAMED(VALUE, "selectors")) {
    Compress *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    OWNED Value result = value_of(self);
    self->selectors = iter_open(args[1].value);
    return self->selectors == RAISED ? RAISED : value_move(&result);
}

static Value compress_next(Value value) {
    const Compress *self = AS(Compress, value);
    for (;;) {
        OWNED Value item = iter_next(self->data);
        OWNED Value selector = is_item(item) ? iter_next(self->selectors) : item;
        if (!is_item(selector))
            return selector;
        Answer selected = value_truth(selector);
        if (selected)
            return selected == ANSWER_YES ? value_move(&item) : RAISED;
        if (UNLIKELY(vm.pending) && !pending_work_run())
            return RAISED;
    }
}

METHOD(Compress, __reduce__) {
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->data, self->selectors), ABSENT);
}

static const Member compress_members[] = {NATIVE(Compress, __reduce__), {0}};

ITERTOOL(compress, Compress, data, selectors, .doc = "Gives the items whose selectors are true.",
         .members = compress_members);

typedef struct {
    Object object;
    Value iterator, predicate;
    bool has_failed; /* whether the predicate has been false */
} Tested;

typedef Tested DropWhile, TakeWhile, FilterFalse;

static Value tested_new(Type *type, const Argument *args) {
    Tested *self = itertools_new(type, args[1].value);
    if (!self)
        return RAISED;
    self->predicate = retain(args[0].value);
    return value_of(self);
}

CONSTRUCTOR(DropWhile, "dropwhile", POSITIONAL(VALUE, "predicate"), POSITIONAL(VALUE, "iterable")) {
    return tested_new(type, args);
}

CONSTRUCTOR(TakeWhile, "takewhile", POSITIONAL(VALUE, "predicate"), POSITIONAL(VALUE, "iterable")) {
    return tested_new(type, args);
}

CONSTRUCTOR(FilterFalse, "filterfalse", POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "iterable")) {
    return tested_new(type, args);
}

/* The next item, noting whether the predicate fails for it. */
static Value next_with_test(Tested *self) {
    OWNED Value item = iter_next(self->iterator);
    if (!is_item(item))
        return item;
    OWNED Value verdict = call_value(self->predicate, ARGUMENTS(item));
    Answer holds = verdict == RAISED ? ANSWER_RAISED : value_truth(verdict);
    self->has_failed |= holds == ANSWER_NO;
    return holds == ANSWER_RAISED ? RAISED : value_move(&item);
}

static Value dropwhile_next(Value value) {
    Tested *self = AS(Tested, value);
    if (self->has_failed)
        return iter_next(self->iterator);
    for (;;) {
        OWNED Value item = UNLIKELY(vm.pending) && !pending_work_run() ? RAISED : next_with_test(self);
        if (!is_item(item) || self->has_failed)
            return value_move(&item);
    }
}

static Value takewhile_next(Value value) {
    Tested *self = AS(Tested, value);
    OWNED Value item = self->has_failed ? EXHAUSTED : next_with_test(self);
    return is_item(item) && self->has_failed ? EXHAUSTED : value_move(&item);
}

static Value filterfalse_next(Value self) {
    return iterators_next_tested(AS(Tested, self)->iterator, AS(Tested, self)->predicate, ANSWER_NO);
}

METHOD(Tested, __reduce__) {
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->predicate, self->iterator),
                                   self->has_failed ? TRUE : ABSENT);
}

METHOD(Tested, __setstate__, POSITIONAL(TRUTH, "state")) {
    self->has_failed = args[0].truth;
    return none_or_raised(itertools_warn_of_pickling());
}

static const Member tested_members[] = {NATIVE(Tested, __reduce__), NATIVE(Tested, __setstate__), {0}};

ITERTOOL(dropwhile, DropWhile, iterator, predicate,
         .doc = "Gives the items from the first for which a predicate is false.", .members = tested_members);
ITERTOOL(takewhile, TakeWhile, iterator, predicate,
         .doc = "Gives the items before the first for which a predicate is false.",
         .members = tested_members);
ITERTOOL(filterfalse, FilterFalse, iterator, predicate,
         .doc = "Gives the items for which a function is false.", .members = tested_members);

typedef struct {
    Object object;
    Value iterator; /* ABSENT once exhausted */
    size_t taken, next, stop, step;
} Islice;

#define NO_STOP SIZE_MAX

/* False, with nothing raised, unless it is None or an index that is not negative. */
static bool read_position(Value value, size_t *position) {
    if (value == NONE)
        return true;
    ptrdiff_t given = -1;
    if (!value_to_size(value, &OverflowError, &given)) {
        error_clear();
        return false;
    }
    *position = given;
    return given >= 0;
}

CONSTRUCTOR(Islice, "islice", POSITIONAL(VALUE, "iterable"), POSITIONAL(VALUE, "start"),
            POSITIONAL_OR(VALUE, "stop", ABSENT), POSITIONAL_OR(VALUE, "step", NONE)) {
    size_t start = 0, stop = NO_STOP, step = 1;
    if (!read_position(args[2].value ? args[2].value : args[1].value, &stop))
        return raise_error(&ValueError, "%s for islice() must be None or an integer: 0 <= x <= sys.maxsize.",
                           (ptrdiff_t)stop < -1 ? "Indices" : "Stop argument");
    if (args[2].value && !read_position(args[1].value, &start))
        return raise_error(&ValueError,
                           "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize.");
    if (!read_position(args[3].value, &step) || !step)
        return raise_error(&ValueError, "Step for islice() must be a positive integer or None.");
    Islice *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    *self = (Islice){self->object, self->iterator, 0, start, stop, step};
    return value_of(self);
}

static Value take_next(Islice *self, Value iterator) {
    for (; self->taken < self->next; self->taken++) {
        OWNED Value skipped = UNLIKELY(vm.pending) && !pending_work_run() ? RAISED : iter_next(iterator);
        if (!is_item(skipped))
            return skipped;
    }
    Value item = self->taken < self->stop ? iter_next(iterator) : EXHAUSTED;
    self->taken++;
    self->next = MIN(self->next + self->step, self->stop);
    return item;
}

static Value islice_next(Value value) {
    Islice *self = AS(Islice, value);
    OWNED Value iterator = retain(self->iterator);
    Value item = iterator ? take_next(self, iterator) : EXHAUSTED;
    if (!is_item(item))
        replace_taking(&self->iterator, ABSENT);
    return item;
}

METHOD(Islice, __reduce__) {
    if (!self->iterator)
        return itertools_reduce_taking(object_type_of(self), TUPLE_TAKING(list_new(), small_int(0)), ABSENT);
    Value stop = self->stop == NO_STOP ? NONE : int_from_wide(self->stop);
    return itertools_reduce_taking(
        object_type_of(self),
        TUPLE_TAKING(retain(self->iterator), int_from_wide(self->next), stop, int_from_wide(self->step)),
        int_from_wide(self->taken));
}

METHOD(Islice, __setstate__, POSITIONAL(INDEX, "state")) {
    self->taken = MAX(args[0].index, 0);
    return none_or_raised(itertools_warn_of_pickling());
}

static const Member islice_members[] = {NATIVE(Islice, __reduce__), NATIVE(Islice, __setstate__), {0}};

ITERTOOL(islice, Islice, iterator, iterator, .doc = "Gives a slice of an iterable.",
         .members = islice_members);
