/* tuple. sequence.c has what it shares with list. */
#include "vm/containers/key.h"
#include "vm/containers/sequence.h"
#include "vm/runtime.h"

Tuple empty_tuple = {.object = {.references = IMMORTAL, .shape = &tuple_type.shape}};

static ALWAYS_INLINE Tuple *allocate_any_length(size_t length) {
    return length ? tuple_allocate(length) : object_of(retain_object(&empty_tuple));
}

Value tuple_new(size_t length) {
    Tuple *tuple = allocate_any_length(length);
    memset(tuple->items, 0, length * sizeof(Value));
    return value_of(tuple);
}

Value tuple_from_values(const Value *values, size_t count) {
    Tuple *tuple = allocate_any_length(count);
    sequence_copy(tuple->items, values, count);
    return value_of(tuple);
}

Value tuple_from_values_taking(const Value *values, size_t count) {
    Tuple *tuple = allocate_any_length(count);
    for (size_t i = 0; i < count; i++)
        tuple->items[i] = values[i];
    return value_of(tuple);
}

Value tuple_from_results_taking(const Value *values, size_t count) {
    OWNED Value tuple = tuple_from_values_taking(values, count);
    for (size_t i = 0; i < count; i++)
        if (values[i] == RAISED)
            return RAISED;
    return value_move(&tuple);
}

Value tuple_from_iterable(Value iterable) {
    if (is_exact(iterable, &tuple_type))
        return retain(iterable);
    if (is_exact(iterable, &list_type))
        return tuple_from_values(AS(List, iterable)->items, sequence_length(iterable));
    OWNED Value collected = list_from_iterable(iterable);
    if (collected == RAISED)
        return RAISED;
    List *list = AS(List, collected);
    Value tuple = tuple_from_values_taking(list->items, list->length);
    list->length = 0;
    return tuple;
}

Value tuple_of_type(Type *type, const Value *values, size_t count) {
    if (type == &tuple_type)
        return tuple_from_values(values, count);
    Tuple *tuple = object_new_sized(type, count * sizeof(Value));
    sequence_copy(tuple->items, values, count);
    tuple->length = count;
    return value_of(tuple);
}

static void tuple_clear(Value self) {
    Tuple *tuple = AS(Tuple, self);
    ptrdiff_t length = tuple->length;
    tuple->length = 0;
    while (length)
        release(tuple->items[--length]);
}

CONSTRUCTOR(Tuple, "tuple", POSITIONAL_OR(VALUE, "iterable", ABSENT)) {
    OWNED Value items = args[0].value ? tuple_from_iterable(args[0].value) : tuple_new(0);
    if (items == RAISED || type == &tuple_type)
        return value_move(&items);
    return tuple_of_type(type, tuple_items(items), tuple_length(items));
}

static NEVER_INLINE Hash hash_nested(Value item) {
    return stack_has_room(" while hashing a tuple") ? key_hash(item) : HASH_RAISED;
}

Hash tuple_hash(Value tuple) {
    const Tuple *tuple_value = AS(Tuple, tuple);
    uint64_t state = TUPLE_HASH_START;
    for (ptrdiff_t i = 0; i < tuple_value->length; i++) {
        Value item = tuple_value->items[i];
        Hash hash = is_small_int(item) || is_exact(item, &str_type) ? key_hash(item) : hash_nested(item);
        if (UNLIKELY(hash == HASH_RAISED))
            return HASH_RAISED;
        state = tuple_hash_add(state, hash);
    }
    return tuple_hash_finish(state, tuple_value->length);
}

static Value tuple_repr(Value self) {
    return sequence_repr(self, '(', ')');
}

static Value tuple_iter(Value self) {
    return sequence_iterator_new(&tuple_iterator_type, self, 0);
}

static Value get_slice(Value self, Value slice) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return RAISED;
    slice_clip(&range, tuple_length(self));
    if (range.step == 1 && range.count == tuple_length(self) && is_exact(self, &tuple_type))
        return retain(self);
    Tuple *result = allocate_any_length(range.count);
    sequence_copy_slice(result->items, tuple_items(self), &range);
    return value_of(result);
}

static Value tuple_get_item(Value self, Value key) {
    if (is_exact(key, &slice_type))
        return get_slice(self, key);
    ptrdiff_t index;
    if (!sequence_read_index(key, "tuple", &index))
        return RAISED;
    if (!index_resolve(&index, tuple_length(self)))
        return raise_error(&IndexError, "tuple index out of range");
    return retain(tuple_items(self)[index]);
}

static Value tuple_concat(Value left, Value right) {
    if (!is_tuple(right))
        return raise_error(&TypeError, "can only concatenate tuple (not \"%T\") to tuple", right);
    if (!tuple_length(left) && is_exact(right, &tuple_type))
        return retain(right);
    if (!tuple_length(right) && is_exact(left, &tuple_type))
        return retain(left);
    Tuple *result = allocate_any_length(tuple_length(left) + tuple_length(right));
    sequence_copy(result->items, tuple_items(left), tuple_length(left));
    sequence_copy(result->items + tuple_length(left), tuple_items(right), tuple_length(right));
    return value_of(result);
}

static Value tuple_repeat(Value self, ptrdiff_t times) {
    if (times == 1 && is_exact(self, &tuple_type))
        return retain(self);
    if (!sequence_admits_repeat(self, times))
        return RAISED;
    times = MAX(times, 0);
    Tuple *result = allocate_any_length(tuple_length(self) * times);
    sequence_copy_repeated(result->items, tuple_items(self), tuple_length(self), times);
    return value_of(result);
}

METHOD(Tuple, __getnewargs__) {
    return TUPLE_TAKING(tuple_from_values(self->items, self->length));
}

static const Member members[] = {NATIVE(Tuple, __getnewargs__), MORE_MEMBERS(sequence_members), {0}};

BUILTIN_TYPE(tuple_type, "tuple", .doc = "An immutable sequence.",
             .flags = TYPE_SUBCLASSABLE | TYPE_VARIABLE_SIZE | TYPE_IS_TUPLE | TYPE_MATCHES_SEQUENCE |
                      TYPE_MATCHES_SELF,
             .size = sizeof(Tuple), .traverse = sequence_traverse, .clear = tuple_clear,
             .slots = {.construct = Tuple_construct,
                       .repr = tuple_repr,
                       .hash = tuple_hash,
                       .compare = sequence_compare,
                       .iter = tuple_iter,
                       .length = sequence_length_slot,
                       .get_item = tuple_get_item,
                       .contains = sequence_contains,
                       .concat = tuple_concat,
                       .repeat = tuple_repeat},
             .members = members);
