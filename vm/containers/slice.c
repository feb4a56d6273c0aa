/* slice. */
#include "vm/containers/slice.h"

#include "common/number.h"
#include "vm/runtime.h"

Value slice_new(Value start, Value stop, Value step) {
    Slice *slice = object_allocate(&slice_type.shape, sizeof *slice, true);
    slice->start = retain(start);
    slice->stop = retain(stop);
    slice->step = retain(step);
    return value_of(slice);
}

static bool check_bound(Value value) {
    return has_index(value) ||
           fail_with(&TypeError, "slice indices must be integers or None or have an __index__ method");
}

static ALWAYS_INLINE bool read_bound(Value value, ptrdiff_t fallback, ptrdiff_t *bound) {
    *bound = value == NONE ? fallback : small_int_value(value);
    return LIKELY(value == NONE || is_small_int(value)) ||
           (check_bound(value) && value_to_size(value, NULL, bound));
}

bool slice_unpack(Value slice, SliceRange *range) {
    const Slice *self = AS(Slice, slice);
    if (!read_bound(self->step, 1, &range->step))
        return false;
    if (!range->step)
        return fail_with(&ValueError, "slice step cannot be zero");
    range->step = MAX(range->step, -PTRDIFF_MAX); /* so that it can be negated */
    bool backward = range->step < 0;
    return read_bound(self->start, backward ? PTRDIFF_MAX : 0, &range->start) &&
           read_bound(self->stop, backward ? PTRDIFF_MIN : PTRDIFF_MAX, &range->stop);
}

static ptrdiff_t clip_bound(ptrdiff_t bound, ptrdiff_t length, bool backward) {
    return bound < 0 ? MAX(bound + length, -(ptrdiff_t)backward) : MIN(bound, length - backward);
}

void slice_clip(SliceRange *range, ptrdiff_t length) {
    bool backward = range->step < 0;
    range->start = clip_bound(range->start, length, backward);
    range->stop = clip_bound(range->stop, length, backward);
    ptrdiff_t span = backward ? range->start - range->stop : range->stop - range->start;
    ptrdiff_t stride = backward ? -range->step : range->step;
    range->count = span <= 0 ? 0 : LIKELY(stride == 1) ? span : (span - 1) / stride + 1;
}

/* clip_bound for ints of any size. None stands for the highest position if `from_top`, else the lowest. */
static Value clip_big_bound(Value value, Value length, bool backward, bool from_top) {
    Value lowest = small_int(-(int)backward);
    OWNED Value highest = int_add(length, lowest);
    if (value == NONE)
        return retain(from_top ? highest : lowest);
    OWNED Value bound = check_bound(value) ? value_to_index(value) : RAISED;
    if (bound == RAISED)
        return RAISED;
    if (int_sign(bound) < 0)
        replace_taking(&bound, int_add(bound, length));
    else if (int_compare(bound, highest) > 0)
        return retain(highest);
    return retain(int_compare(bound, lowest) < 0 ? lowest : bound);
}

Value slice_indices(Value slice, Value length) {
    const Slice *slice_value = AS(Slice, slice);
    OWNED Value step = slice_value->step == NONE        ? small_int(1)
                       : check_bound(slice_value->step) ? value_to_index(slice_value->step)
                                                        : RAISED;
    if (step == RAISED)
        return RAISED;
    if (!int_sign(step))
        return raise_error(&ValueError, "slice step cannot be zero");
    bool backward = int_sign(step) < 0;
    Value start = clip_big_bound(slice_value->start, length, backward, backward);
    if (start == RAISED)
        return RAISED;
    return TUPLE_TAKING(start, clip_big_bound(slice_value->stop, length, backward, !backward),
                        value_move(&step));
}

CONSTRUCTOR(Slice, "slice", POSITIONAL(VALUE, "start"), POSITIONAL_OR(VALUE, "stop", ABSENT),
            POSITIONAL_OR(VALUE, "step", NONE)) {
    return args[1].value ? slice_new(args[0].value, args[1].value, args[2].value)
                         : slice_new(NONE, args[0].value, NONE);
}

static Value slice_as_tuple(const Slice *slice) {
    return TUPLE_OF(slice->start, slice->stop, slice->step);
}

static Value slice_repr(Value self) {
    const Slice *slice = AS(Slice, self);
    return str_from_format("slice(%R, %R, %R)", slice->start, slice->stop, slice->step);
}

/* As a tuple's, without the length. */
static Hash slice_hash(Value self) {
    const Slice *slice = AS(Slice, self);
    const Value parts[] = {slice->start, slice->stop, slice->step};
    uint64_t state = TUPLE_HASH_START;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        Hash hash = stack_has_room(" while hashing a slice") ? value_hash(parts[i]) : HASH_RAISED;
        if (hash == HASH_RAISED)
            return HASH_RAISED;
        state = tuple_hash_add(state, hash);
    }
    return number_finish_hash((Hash)state);
}

static Value slice_compare(Value self, Value other, Relation relation) {
    if (!is_exact(other, &slice_type))
        return NOT_IMPLEMENTED;
    OWNED Value left = slice_as_tuple(AS(Slice, self));
    OWNED Value right = slice_as_tuple(AS(Slice, other));
    return compare(left, right, relation);
}

VALUE_METHOD(Slice, indices, POSITIONAL(INT, "length")) {
    if (int_sign(args[0].value) < 0)
        return raise_error(&ValueError, "length should not be negative");
    return slice_indices(self, args[0].value);
}

METHOD(Slice, __reduce__) {
    return TUPLE_TAKING(retain_object(&slice_type), slice_as_tuple(self));
}

static const Member members[] = {
    FIELD("start", Slice, start), FIELD("stop", Slice, stop), FIELD("step", Slice, step),
    NATIVE(Slice, indices),       NATIVE(Slice, __reduce__),  {0},
};

BUILTIN_TYPE(
    slice_type, "slice", .doc = "The subscript start:stop:step.", .size = sizeof(Slice),
    .references = REFERENCES(Slice, start, step),
    .slots = {.construct = Slice_construct, .repr = slice_repr, .hash = slice_hash, .compare = slice_compare},
    .members = members);
