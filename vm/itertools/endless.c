/* count, cycle and repeat. */
#include "vm/containers/sequence.h"
#include "vm/itertools/itertools.h"

typedef struct {
    Object object;
    Value next, step;
} Count;

static bool is_number(Value value) {
    const Slots *slots = &type_of(value)->slots;
    return slots->to_index || slots->to_int || slots->to_float || has_type(value, &complex_type);
}

static bool is_unit(Value step) {
    return is_int(step) && !int_compare(step, small_int(1));
}

CONSTRUCTOR(Count, "count", NAMED_OR(VALUE, "start", ABSENT), NAMED_OR(VALUE, "step", ABSENT)) {
    Value start = args[0].value ? args[0].value : small_int(0),
          step = args[1].value ? args[1].value : small_int(1);
    if (!is_number(start) || !is_number(step))
        return raise_error(&TypeError, "a number is required");
    Count *self = object_new(type);
    self->next = is_int(start) && is_unit(step) ? int_exact(start) : retain(start);
    self->step = retain(step);
    return value_of(self);
}

static Value count_next(Value value) {
    Count *self = AS(Count, value);
    OWNED Value current = retain(self->next);
    Value following = are_small_ints(current, self->step)
                          ? int_from(small_int_value(current) + small_int_value(self->step))
                          : operate(NUMBER_ADD, current, self->step);
    if (following == RAISED)
        return RAISED;
    replace_taking(&self->next, following);
    return value_move(&current);
}

static Value count_repr(Value value) {
    const Count *self = AS(Count, value);
    OWNED Value next = retain(self->next);
    if (is_unit(self->step))
        return str_from_format("%s(%R)", type_short_name(type_of(value)), next);
    return str_from_format("%s(%R, %R)", type_short_name(type_of(value)), next, self->step);
}

METHOD(Count, __reduce__) {
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->next, self->step), ABSENT);
}

static const Member count_members[] = {NATIVE(Count, __reduce__), {0}};

ITERTOOL(count, Count, next, step, .doc = "Counts from start by step, without end.", .slots.repr = count_repr,
         .members = count_members);

typedef struct {
    Object object;
    Value iterator; /* ABSENT after the first round */
    Value saved;
    ptrdiff_t position;
    bool has_saved_all; /* so the iterator, which a pickle restored, only finishes a round */
} Cycle;

CONSTRUCTOR(Cycle, "cycle", POSITIONAL(VALUE, "iterable")) {
    Cycle *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    self->saved = list_new();
    return value_of(self);
}

static Value cycle_next(Value value) {
    Cycle *self = AS(Cycle, value);
    if (self->iterator) {
        OWNED Value iterator = retain(self->iterator);
        Value item = iter_next(iterator);
        if (is_item(item) && !self->has_saved_all)
            list_append(self->saved, item);
        if (item != EXHAUSTED)
            return item;
        replace_taking(&self->iterator, ABSENT);
    }
    const List *saved = AS(List, self->saved);
    if (self->position >= saved->length)
        self->position = 0;
    return saved->length ? retain(saved->items[self->position++]) : EXHAUSTED;
}

METHOD(Cycle, __reduce__) {
    Value rest = self->iterator ? retain(self->iterator)
                                : sequence_iterator_new(&list_iterator_type, self->saved, self->position);
    return itertools_reduce_taking(object_type_of(self), TUPLE_TAKING(rest),
                                   TUPLE_OF(self->saved, bool_from(self->has_saved_all || !self->iterator)));
}

METHOD(Cycle, __setstate__, POSITIONAL(VALUE, "state")) {
    if (!itertools_check_state(args[0].value, 2, 2))
        return RAISED;
    const Value *state = tuple_items(args[0].value);
    if (!is_list(state[0]) || !is_int(state[1]))
        return raise_error(&TypeError, "invalid state");
    self->has_saved_all = int_sign(state[1]);
    self->position = 0;
    replace_taking(&self->saved, retain(state[0]));
    return NONE;
}

static const Member cycle_members[] = {NATIVE(Cycle, __reduce__), NATIVE(Cycle, __setstate__), {0}};

ITERTOOL(cycle, Cycle, iterator, saved, .doc = "Gives the items of an iterable over and over.",
         .members = cycle_members);

typedef struct {
    Object object;
    Value item;
    ptrdiff_t remaining; /* or ENDLESS */
} Repeat;

enum { ENDLESS = -1 };

CONSTRUCTOR(Repeat, "repeat", NAMED(VALUE, "object"), NAMED_OR(INT, "times", ABSENT)) {
    int64_t times = 0;
    if (args[1].value && !int_to_int64(args[1].value, &times))
        return raise_error(&OverflowError, "Python int too large to convert to C ssize_t");
    Repeat *self = object_new(type);
    self->item = retain(args[0].value);
    self->remaining = args[1].value ? MAX(times, 0) : ENDLESS;
    return value_of(self);
}

static Value repeat_next(Value value) {
    Repeat *self = AS(Repeat, value);
    if (!self->remaining)
        return EXHAUSTED;
    self->remaining -= self->remaining != ENDLESS;
    return retain(self->item);
}

static Value repeat_repr(Value value) {
    const Repeat *self = AS(Repeat, value);
    if (self->remaining == ENDLESS)
        return str_from_format("%s(%R)", type_short_name(type_of(value)), self->item);
    return str_from_format("%s(%R, %zd)", type_short_name(type_of(value)), self->item, self->remaining);
}

METHOD(Repeat, __length_hint__) {
    return self->remaining == ENDLESS ? raise_error(&TypeError, "len() of unsized object")
                                      : int_from(self->remaining);
}

METHOD(Repeat, __reduce__) {
    Value arguments = self->remaining == ENDLESS
                          ? TUPLE_OF(self->item)
                          : TUPLE_TAKING(retain(self->item), int_from(self->remaining));
    return itertools_reduce_taking(object_type_of(self), arguments, ABSENT);
}

static const Member repeat_members[] = {NATIVE(Repeat, __length_hint__), NATIVE(Repeat, __reduce__), {0}};

ITERTOOL(repeat, Repeat, item, item, .doc = "Gives one object a number of times, or without end.",
         .slots.repr = repeat_repr, .members = repeat_members);
