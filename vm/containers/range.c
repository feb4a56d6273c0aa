/* range, and its two iterators: one for small ints and one for any. */
#include "vm/containers/range.h"

#include "vm/containers/sequence.h"
#include "vm/runtime.h"

/* All four are exact ints. */
typedef struct {
    Object object;
    Value start, stop, step, length;
} Range;

typedef struct {
    Object object;
    Value next, step, remaining;
} LongRangeIterator;

extern Type long_range_iterator_type;

static Value count_items(Value start, Value stop, Value step) {
    if (LIKELY(are_small_ints(start, stop) && is_small_int(step))) {
        int64_t span = small_int_value(stop) - small_int_value(start), stride = small_int_value(step);
        if (stride < 0) {
            span = -span;
            stride = -stride;
        }
        return int_from(span <= 0 ? 0 : stride == 1 ? span : (span - 1) / stride + 1);
    }
    OWNED Value shortfall = int_subtract(start, stop);
    OWNED Value negated = int_floor_divide(shortfall, step);
    return int_sign(negated) < 0 ? int_negative(negated) : small_int(0);
}

static Value range_new(Value start, Value stop, Value step) {
    Range *range = object_allocate(&range_type.shape, sizeof *range, false);
    range->start = retain(start);
    range->stop = retain(stop);
    range->step = retain(step);
    range->length = count_items(start, stop, step);
    return value_of(range);
}

/* start + index * step */
static Value advance(Value start, Value index, Value step) {
    OWNED Value distance = int_multiply(index, step);
    return int_add(start, distance);
}

CONSTRUCTOR(Range, "range", POSITIONAL(INT, "start"), POSITIONAL_OR(INT, "stop", ABSENT),
            POSITIONAL_OR(INT, "step", ABSENT)) {
    if (!args[1].value)
        return range_new(small_int(0), args[0].value, small_int(1));
    if (args[2].value == small_int(0))
        return raise_error(&ValueError, "range() arg 3 must not be zero");
    return range_new(args[0].value, args[1].value, args[2].value ? args[2].value : small_int(1));
}

static Value iterator_new(Value first, Value step, Value count) {
    if (LIKELY(are_small_ints(first, step) && is_small_int(count))) {
        __int128 end = small_int_value(first) + (__int128)small_int_value(step) * small_int_value(count);
        if (LIKELY(end >= SMALL_INT_MIN && end <= SMALL_INT_MAX)) {
            RangeIterator *iterator = object_allocate(&range_iterator_type.shape, sizeof *iterator, false);
            iterator->next = small_int_value(first);
            iterator->step = small_int_value(step);
            iterator->remaining = small_int_value(count);
            return value_of(iterator);
        }
    }
    LongRangeIterator *iterator = object_new(&long_range_iterator_type);
    *iterator = (LongRangeIterator){iterator->object, retain(first), retain(step), retain(count)};
    return value_of(iterator);
}

static Value range_iter(Value self) {
    const Range *range = AS(Range, self);
    return iterator_new(range->start, range->step, range->length);
}

static Value range_repr(Value self) {
    const Range *range = AS(Range, self);
    if (range->step == small_int(1))
        return str_from_format("range(%R, %R)", range->start, range->stop);
    return str_from_format("range(%R, %R, %R)", range->start, range->stop, range->step);
}

/* What equal ranges have in common. */
static Value range_identity(const Range *range) {
    bool has_one = range->length != small_int(0), has_two = has_one && range->length != small_int(1);
    return TUPLE_OF(range->length, has_one ? range->start : NONE, has_two ? range->step : NONE);
}

static Hash range_hash(Value self) {
    OWNED Value identity = range_identity(AS(Range, self));
    return tuple_hash(identity);
}

static Value range_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &range_type) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    OWNED Value left = range_identity(AS(Range, self));
    OWNED Value right = range_identity(AS(Range, other));
    return sequence_compare(left, right, relation);
}

static Answer range_truth(Value self) {
    return AS(Range, self)->length != small_int(0);
}

static ptrdiff_t range_length(Value self) {
    int64_t length;
    if (int_to_int64(AS(Range, self)->length, &length))
        return length;
    raise_error(&OverflowError, "Python int too large to convert to C ssize_t");
    return -1;
}

static Value get_slice(const Range *range, Value slice) {
    OWNED Value indices = slice_indices(slice, range->length);
    if (indices == RAISED)
        return RAISED;
    OWNED Value start = advance(range->start, tuple_items(indices)[0], range->step);
    OWNED Value stop = advance(range->start, tuple_items(indices)[1], range->step);
    OWNED Value step = int_multiply(range->step, tuple_items(indices)[2]);
    return range_new(start, stop, step);
}

static bool is_position(const Range *range, Value index) {
    return int_sign(index) >= 0 && int_compare(index, range->length) < 0;
}

static Value range_get_item(Value self, Value key) {
    const Range *range = AS(Range, self);
    if (is_exact(key, &slice_type))
        return get_slice(range, key);
    if (!has_index(key))
        return raise_error(&TypeError, "range indices must be integers or slices, not %T", key);
    OWNED Value index = value_to_index(key);
    if (index == RAISED)
        return RAISED;
    if (int_sign(index) < 0)
        replace_taking(&index, int_add(index, range->length));
    if (!is_position(range, index))
        return raise_error(&IndexError, "range object index out of range");
    return advance(range->start, index, range->step);
}

/* Anything else may have an __eq__ of its own. */
static bool is_plain_int(Value value) {
    return type_of(value) == &int_type || is_bool(value);
}

/* The position of a plain int, or ABSENT. */
static Value locate_int(const Range *range, Value number) {
    OWNED Value distance = int_subtract(number, range->start);
    OWNED Value rest = int_remainder(distance, range->step);
    OWNED Value index = int_floor_divide(distance, range->step);
    return rest == small_int(0) && is_position(range, index) ? value_move(&index) : ABSENT;
}

/* How many items the iterator gives before one that equals `wanted`, or ABSENT, or RAISED. */
static Value skip_until_equal(Value iterator, Value wanted) {
    for (int64_t index = 0;; index++) {
        OWNED Value item = iter_next(iterator);
        if (item == EXHAUSTED)
            return ABSENT;
        Answer equal = vm.pending && !pending_work_run() ? ANSWER_RAISED : values_equal(item, wanted);
        if (equal)
            return equal == ANSWER_YES ? small_int(index) : RAISED;
    }
}

static Value locate(Value self, Value item) {
    if (is_plain_int(item))
        return locate_int(AS(Range, self), item);
    OWNED Value iterator = range_iter(self);
    return skip_until_equal(iterator, item);
}

static Answer range_contains(Value self, Value item) {
    OWNED Value index = locate(self, item);
    return index == RAISED ? ANSWER_RAISED : index != ABSENT;
}

VALUE_METHOD(Range, index, POSITIONAL(VALUE, "value")) {
    Value index = locate(self, args[0].value);
    if (index)
        return index;
    return is_plain_int(args[0].value) ? raise_error(&ValueError, "%R is not in range", args[0].value)
                                       : raise_error(&ValueError, "sequence.index(x): x not in sequence");
}

VALUE_METHOD(Range, count, POSITIONAL(VALUE, "value")) {
    if (is_plain_int(args[0].value))
        return small_int(range_contains(self, args[0].value));
    OWNED Value iterator = range_iter(self);
    for (int64_t count = 0;; count++) {
        Value skipped = skip_until_equal(iterator, args[0].value);
        if (!is_small_int(skipped))
            return skipped ? RAISED : small_int(count);
    }
}

METHOD(Range, __reversed__) {
    OWNED Value last_index = int_subtract(self->length, small_int(1));
    OWNED Value last = advance(self->start, last_index, self->step);
    OWNED Value step = int_negative(self->step);
    return iterator_new(last, step, self->length);
}

METHOD(Range, __reduce__) {
    return TUPLE_TAKING(retain_object(&range_type), TUPLE_OF(self->start, self->stop, self->step));
}

static const Member members[] = {
    FIELD("start", Range, start), FIELD("stop", Range, stop),
    FIELD("step", Range, step),   NATIVE(Range, index),
    NATIVE(Range, count),         NATIVE(Range, __reversed__),
    NATIVE(Range, __reduce__),    {0},
};

BUILTIN_TYPE(range_type, "range", .doc = "The ints from start up to but not including stop, by step.",
             .flags = TYPE_MATCHES_SEQUENCE, .size = sizeof(Range),
             .references = REFERENCES(Range, start, length),
             .slots = {.construct = Range_construct,
                       .repr = range_repr,
                       .hash = range_hash,
                       .compare = range_compare,
                       .truth = range_truth,
                       .iter = range_iter,
                       .length = range_length,
                       .get_item = range_get_item,
                       .contains = range_contains},
             .members = members);

static Value reduce_iterator(Value next, Value step, Value remaining) {
    OWNED Value stop = advance(next, remaining, step);
    return TUPLE_TAKING(sequence_rebuilder(NAME("iter")), TUPLE_TAKING(range_new(next, stop, step)), NONE);
}

static Value range_iterator_next(Value self) {
    RangeIterator *iterator = AS(RangeIterator, self);
    if (iterator->remaining <= 0)
        return EXHAUSTED;
    iterator->remaining--;
    iterator->next += iterator->step;
    return small_int(iterator->next - iterator->step);
}

METHOD(RangeIterator, __length_hint__) {
    return small_int(self->remaining);
}

METHOD(RangeIterator, __reduce__) {
    return reduce_iterator(small_int(self->next), small_int(self->step), small_int(self->remaining));
}

METHOD(RangeIterator, __setstate__, POSITIONAL(INDEX, "state")) {
    int64_t skipped = MAX(0, MIN(args[0].index, self->remaining));
    self->next += skipped * self->step;
    self->remaining -= skipped;
    return NONE;
}

static const Member iterator_members[] = {
    NATIVE(RangeIterator, __length_hint__),
    NATIVE(RangeIterator, __reduce__),
    NATIVE(RangeIterator, __setstate__),
    {0},
};

BUILTIN_TYPE(range_iterator_type, "range_iterator", .size = sizeof(RangeIterator),
             .slots = {.iter = iter_self, .next = range_iterator_next}, .members = iterator_members);

static void skip(LongRangeIterator *iterator, Value count) {
    replace_taking(&iterator->next, advance(iterator->next, count, iterator->step));
    replace_taking(&iterator->remaining, int_subtract(iterator->remaining, count));
}

static Value long_range_iterator_next(Value self) {
    LongRangeIterator *iterator = AS(LongRangeIterator, self);
    if (iterator->remaining == small_int(0))
        return EXHAUSTED;
    Value item = retain(iterator->next);
    skip(iterator, small_int(1));
    return item;
}

METHOD(LongRangeIterator, __length_hint__) {
    return retain(self->remaining);
}

METHOD(LongRangeIterator, __reduce__) {
    return reduce_iterator(self->next, self->step, self->remaining);
}

METHOD(LongRangeIterator, __setstate__, POSITIONAL(VALUE, "state")) {
    Value count = args[0].value;
    if (type_of(count) != &int_type)
        return raise_error(&TypeError, "state must be an int, not %T", count);
    if (int_sign(count) > 0)
        skip(self, int_compare(count, self->remaining) < 0 ? count : self->remaining);
    return NONE;
}

static const Member long_iterator_members[] = {
    NATIVE(LongRangeIterator, __length_hint__),
    NATIVE(LongRangeIterator, __reduce__),
    NATIVE(LongRangeIterator, __setstate__),
    {0},
};

BUILTIN_TYPE(long_range_iterator_type, "longrange_iterator", .size = sizeof(LongRangeIterator),
             .references = REFERENCES(LongRangeIterator, next, remaining),
             .slots = {.iter = iter_self, .next = long_range_iterator_next},
             .members = long_iterator_members);
