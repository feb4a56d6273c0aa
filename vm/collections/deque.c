/* deque, as a ring whose capacity is a power of two, and its iterators. */
#include "vm/collections/collections.h"
#include "vm/containers/item_reader.h"
#include "vm/containers/key.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value *ring;
    size_t capacity, head;
    ptrdiff_t length;
    size_t limit;     /* maxlen, or UNLIMITED */
    uint64_t changes; /* by which a walk sees that items have moved */
} Deque;

#define UNLIMITED SIZE_MAX

typedef enum { LEFT, RIGHT } End;

enum { MINIMUM_CAPACITY = 8, KEPT_CAPACITY = 64 };

static ALWAYS_INLINE Value *item_at(const Deque *deque, ptrdiff_t index) {
    return &deque->ring[(deque->head + index) & (deque->capacity - 1)];
}

static NEVER_INLINE void set_capacity(Deque *deque, size_t capacity) {
    Value *ring = heap_allocate(capacity * sizeof(Value));
    for (ptrdiff_t i = 0; i < deque->length; i++)
        ring[i] = *item_at(deque, i);
    heap_free(deque->ring, deque->capacity * sizeof(Value));
    deque->ring = ring;
    deque->capacity = capacity;
    deque->head = 0;
}

static ALWAYS_INLINE void push_taking(Deque *deque, End end, Value item) {
    if (UNLIKELY((size_t)deque->length == deque->capacity))
        set_capacity(deque, MAX(deque->capacity * 2, MINIMUM_CAPACITY));
    deque->head -= end == LEFT;
    *item_at(deque, end == LEFT ? 0 : deque->length) = item;
    deque->length++;
    deque->changes++;
}

static ALWAYS_INLINE Value pop(Deque *deque, End end) {
    deque->length--;
    Value item = *item_at(deque, end == LEFT ? 0 : deque->length);
    deque->head += end == LEFT;
    deque->changes++;
    if (UNLIKELY(deque->capacity > KEPT_CAPACITY && (size_t)deque->length < deque->capacity / 8))
        set_capacity(deque, deque->capacity / 2);
    return item;
}

static ALWAYS_INLINE void append(Deque *deque, End end, Value item) {
    push_taking(deque, end, retain(item));
    if ((size_t)deque->length > deque->limit)
        release(pop(deque, !end));
}

/* Both move the items on whichever side is shorter. */

static void insert_at(Deque *deque, ptrdiff_t index, Value item) {
    ptrdiff_t step = index < deque->length / 2 ? 1 : -1;
    push_taking(deque, step > 0 ? LEFT : RIGHT, ABSENT);
    for (ptrdiff_t i = step > 0 ? 0 : deque->length - 1; i != index; i += step)
        *item_at(deque, i) = *item_at(deque, i + step);
    *item_at(deque, index) = retain(item);
}

static void delete_at(Deque *deque, ptrdiff_t index) {
    Value item = *item_at(deque, index);
    bool is_near_left = index < deque->length / 2;
    for (ptrdiff_t step = is_near_left ? -1 : 1, end = is_near_left ? 0 : deque->length - 1; index != end;
         index += step)
        *item_at(deque, index) = *item_at(deque, index + step);
    pop(deque, is_near_left ? LEFT : RIGHT);
    release(item);
}

static void deque_clear(Value self) {
    Deque *deque = AS(Deque, self), old = *deque;
    *deque = (Deque){.object = old.object, .limit = old.limit, .changes = old.changes + (old.length != 0)};
    for (ptrdiff_t i = 0; i < old.length; i++)
        release(*item_at(&old, i));
    heap_free(old.ring, old.capacity * sizeof(Value));
}

static void deque_traverse(Value self, Visitor visit) {
    const Deque *deque = AS(Deque, self);
    for (ptrdiff_t i = 0; i < deque->length; i++)
        visit(*item_at(deque, i));
}

static Value to_tuple(const Deque *deque) {
    Value tuple = tuple_new(deque->length);
    for (ptrdiff_t i = 0; i < deque->length; i++)
        tuple_items(tuple)[i] = retain(*item_at(deque, i));
    return tuple;
}

static bool extend(Deque *deque, End end, Value iterable) {
    OWNED Value source = iterable == value_of(deque) ? to_tuple(deque) : retain(iterable);
    ITEM_READER(reader, source);
    while (item_reader_next(&reader))
        append(deque, end, reader.item);
    return reader.item == EXHAUSTED;
}

static Value deque_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    Deque *deque = object_new(AS(Type, type));
    deque->limit = UNLIMITED;
    return value_of(deque);
}

INITIALIZER(Deque, "deque", NAMED_OR(VALUE, "iterable", ABSENT), NAMED_OR(VALUE, "maxlen", NONE)) {
    ptrdiff_t limit = 0;
    if (args[1].value != NONE && !is_int(args[1].value))
        return raise_error(&TypeError, "an integer is required");
    if (args[1].value != NONE && !value_to_size(args[1].value, &OverflowError, &limit))
        return RAISED;
    if (limit < 0)
        return raise_error(&ValueError, "maxlen must be non-negative");
    self->limit = args[1].value == NONE ? UNLIMITED : (size_t)limit;
    deque_clear(value_of(self));
    return none_or_raised(!args[0].value || extend(self, RIGHT, args[0].value));
}

static Value get_limit(Value self) {
    return AS(Deque, self)->limit == UNLIMITED ? NONE : int_from_wide(AS(Deque, self)->limit);
}

static Value deque_copy(Value self) {
    Value type = value_of(type_of(self));
    OWNED Value limit = get_limit(self);
    OWNED Value copy =
        limit == NONE ? call_value(type, ARGUMENTS(self)) : call_value(type, ARGUMENTS(self, limit));
    if (copy != RAISED && !has_type(copy, &deque_type))
        return raise_error(&TypeError, "%T() must return a deque, not %T", self, copy);
    return value_move(&copy);
}

static Value deque_repr(Value self) {
    if (!repr_enter(self))
        return str_from_string("[...]");
    OWNED Value items = list_from_iterable(self);
    size_t limit = AS(Deque, self)->limit;
    Value text = items == RAISED ? RAISED
                                 : str_from_format(limit == UNLIMITED ? "%s(%R)" : "%s(%R, maxlen=%zu)",
                                                   type_short_name(type_of(self)), items, limit);
    repr_leave(self);
    return text;
}

static Value deque_compare(Value self, Value other, Relation relation) {
    if (!has_type(other, &deque_type))
        return NOT_IMPLEMENTED;
    const Deque *left = AS(Deque, self), *right = AS(Deque, other);
    if (left->length != right->length && (relation == RELATION_EQ || relation == RELATION_NE))
        return bool_from(relation == RELATION_NE);
    uint64_t changes = left->changes + right->changes;
    for (ptrdiff_t i = 0; i < left->length && i < right->length; i++) {
        OWNED Value first = retain(*item_at(left, i));
        OWNED Value second = retain(*item_at(right, i));
        Answer equal = key_equal(first, second);
        if (equal != ANSWER_YES)
            return bool_from_answer(equal == ANSWER_NO ? compare_truth(first, second, relation) : equal);
        if (left->changes + right->changes != changes)
            return raise_error(&RuntimeError, "deque mutated during iteration");
    }
    return bool_from(relation_holds(relation, left->length - right->length));
}

/* As sequence_find. A comparison that changes the deque raises `error`, unless it is a match that may stand.
 */
static ptrdiff_t find(const Deque *deque, Value item, ptrdiff_t start, ptrdiff_t stop, Type *error,
                      bool match_stands) {
    uint64_t changes = deque->changes;
    for (ptrdiff_t i = start; i < MIN(stop, deque->length); i++) {
        Answer equal = key_equal(*item_at(deque, i), item);
        if (equal != ANSWER_RAISED && deque->changes != changes && !(equal && match_stands)) {
            raise_error(error, "deque mutated during iteration");
            return SEQUENCE_RAISED;
        }
        if (equal)
            return equal == ANSWER_YES ? i : SEQUENCE_RAISED;
    }
    return SEQUENCE_MISSING;
}

static Answer deque_contains(Value self, Value item) {
    ptrdiff_t at = find(AS(Deque, self), item, 0, PTRDIFF_MAX, &RuntimeError, true);
    return at == SEQUENCE_RAISED ? ANSWER_RAISED : at >= 0;
}

static ptrdiff_t deque_length(Value self) {
    return AS(Deque, self)->length;
}

static ALWAYS_INLINE bool read_index(const Deque *deque, Value key, ptrdiff_t *index) {
    *index = small_int_value(key);
    if (!is_small_int(key) && !has_index(key))
        return fail_with(&TypeError, "sequence index must be integer, not '%T'", key);
    if (!is_small_int(key) && !value_to_size(key, &IndexError, index))
        return false;
    return index_resolve(index, deque->length) || fail_with(&IndexError, "deque index out of range");
}

static Value deque_get_item(Value self, Value key) {
    ptrdiff_t index;
    return read_index(AS(Deque, self), key, &index) ? retain(*item_at(AS(Deque, self), index)) : RAISED;
}

static bool deque_set_item(Value self, Value key, Value value) {
    Deque *deque = AS(Deque, self);
    ptrdiff_t index;
    if (!read_index(deque, key, &index))
        return false;
    if (value)
        replace_taking(item_at(deque, index), retain(value));
    else
        delete_at(deque, index);
    return true;
}

static Value deque_concat_in_place(Value self, Value other) {
    return extend(AS(Deque, self), RIGHT, other) ? retain(self) : RAISED;
}

static Value deque_concat(Value self, Value other) {
    if (!has_type(other, &deque_type))
        return raise_error(&TypeError, "can only concatenate deque (not \"%T\") to deque", other);
    OWNED Value copy = deque_copy(self);
    return copy == RAISED ? RAISED : deque_concat_in_place(copy, other);
}

static Value deque_repeat_in_place(Value self, ptrdiff_t times) {
    Deque *deque = AS(Deque, self);
    if (times <= 0 || !deque->length) {
        deque_clear(self);
        return retain(self);
    }
    times = (ptrdiff_t)MIN((size_t)times - 1, deque->limit / deque->length) + 1;
    OWNED Value items = to_tuple(deque);
    if (!sequence_admits_repeat(items, times))
        return RAISED;
    while (--times)
        extend(deque, RIGHT, items);
    return retain(self);
}

static Value deque_repeat(Value self, ptrdiff_t times) {
    OWNED Value copy = deque_copy(self);
    return copy == RAISED ? RAISED : deque_repeat_in_place(copy, times);
}

typedef struct {
    Object object;
    Value deque;
    ptrdiff_t taken, total;
    uint64_t changes;
} DequeIterator;

static Value iterator_new(Type *type, Value self, ptrdiff_t taken) {
    const Deque *deque = AS(Deque, self);
    DequeIterator *iterator = object_allocate(&type->shape, sizeof *iterator, true);
    *iterator = (DequeIterator){iterator->object, retain(self), MIN(taken, deque->length), deque->length,
                                deque->changes};
    return value_of(iterator);
}

static Value deque_iter(Value self) {
    return iterator_new(&deque_iterator_type, self, 0);
}

METHOD(Deque, append, POSITIONAL(VALUE, "item")) {
    append(self, RIGHT, args[0].value);
    return NONE;
}

METHOD(Deque, appendleft, POSITIONAL(VALUE, "item")) {
    append(self, LEFT, args[0].value);
    return NONE;
}

METHOD(Deque, pop) {
    return self->length ? pop(self, RIGHT) : raise_error(&IndexError, "pop from an empty deque");
}

METHOD(Deque, popleft) {
    return self->length ? pop(self, LEFT) : raise_error(&IndexError, "pop from an empty deque");
}

METHOD(Deque, extend, POSITIONAL(VALUE, "iterable")) {
    return none_or_raised(extend(self, RIGHT, args[0].value));
}

METHOD(Deque, extendleft, POSITIONAL(VALUE, "iterable")) {
    return none_or_raised(extend(self, LEFT, args[0].value));
}

METHOD(Deque, insert, POSITIONAL(INDEX, "index"), POSITIONAL(VALUE, "value")) {
    ptrdiff_t at = args[0].index;
    if ((size_t)self->length == self->limit)
        return raise_error(&IndexError, "deque already at its maximum size");
    insert_at(self, at < 0 ? MAX(at + self->length, 0) : MIN(at, self->length), args[1].value);
    return NONE;
}

static Value raise_unless_raised(ptrdiff_t outcome, Value item) {
    return outcome == SEQUENCE_RAISED ? RAISED : raise_error(&ValueError, "%R is not in deque", item);
}

METHOD(Deque, remove, POSITIONAL(VALUE, "value")) {
    ptrdiff_t at = find(self, args[0].value, 0, PTRDIFF_MAX, &IndexError, false);
    if (at < 0)
        return raise_unless_raised(at, args[0].value);
    delete_at(self, at);
    return NONE;
}

METHOD(Deque, index, POSITIONAL(VALUE, "value"), POSITIONAL_OR(VALUE, "start", ABSENT),
       POSITIONAL_OR(VALUE, "stop", ABSENT)) {
    ptrdiff_t start = 0, stop = PTRDIFF_MAX;
    if (!sequence_read_bound(args[1].value, self->length, &start) ||
        !sequence_read_bound(args[2].value, self->length, &stop))
        return RAISED;
    ptrdiff_t at = find(self, args[0].value, start, stop, &RuntimeError, true);
    return at < 0 ? raise_unless_raised(at, args[0].value) : small_int(at);
}

METHOD(Deque, count, POSITIONAL(VALUE, "value")) {
    ptrdiff_t count = 0, at = -1;
    while ((at = find(self, args[0].value, at + 1, PTRDIFF_MAX, &RuntimeError, false)) >= 0)
        count++;
    return at == SEQUENCE_RAISED ? RAISED : small_int(count);
}

METHOD(Deque, rotate, POSITIONAL_OR(INDEX, "n", 1)) {
    ptrdiff_t rightward = self->length ? number_int_modulo(args[0].index, self->length) : 0;
    End from = rightward <= self->length / 2 ? RIGHT : LEFT;
    for (ptrdiff_t count = from == RIGHT ? rightward : self->length - rightward; count; count--)
        push_taking(self, !from, pop(self, from));
    self->changes += self->length > 1;
    return NONE;
}

METHOD(Deque, reverse) {
    for (ptrdiff_t low = 0, high = self->length - 1; low < high; low++, high--) {
        Value item = *item_at(self, low);
        *item_at(self, low) = *item_at(self, high);
        *item_at(self, high) = item;
    }
    self->changes++;
    return NONE;
}

VALUE_METHOD(Deque, clear) {
    deque_clear(self);
    return NONE;
}

VALUE_METHOD(Deque, copy) {
    return deque_copy(self);
}

VALUE_METHOD(Deque, __reversed__) {
    return iterator_new(&deque_reverse_iterator_type, self, 0);
}

VALUE_METHOD(Deque, __reduce__) {
    Value state = call_method(self, NAME("__getstate__"), NO_ARGUMENTS);
    if (state == RAISED)
        return RAISED;
    Value arguments =
        AS(Deque, self)->limit == UNLIMITED ? tuple_new(0) : TUPLE_TAKING(tuple_new(0), get_limit(self));
    return TUPLE_TAKING(retain_object(type_of(self)), arguments, state, iter_open(self));
}

METHOD(Deque, __sizeof__) {
    return small_int(object_block_size(&self->object) + self->capacity * sizeof(Value));
}

static const Member members[] = {
    NATIVE(Deque, append),
    NATIVE(Deque, appendleft),
    NATIVE(Deque, pop),
    NATIVE(Deque, popleft),
    NATIVE(Deque, extend),
    NATIVE(Deque, extendleft),
    NATIVE(Deque, insert),
    NATIVE(Deque, remove),
    NATIVE(Deque, index),
    NATIVE(Deque, count),
    NATIVE(Deque, rotate),
    NATIVE(Deque, reverse),
    NATIVE(Deque, clear),
    NATIVE(Deque, copy),
    NATIVE_AS("__copy__", Deque, copy),
    NATIVE(Deque, __reversed__),
    NATIVE(Deque, __reduce__),
    NATIVE(Deque, __sizeof__),
    COMPUTED("maxlen", get_limit, NULL),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(deque_type, "collections.deque",
             .doc = "A sequence that grows and shrinks quickly at both ends.",
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE | TYPE_MATCHES_SEQUENCE,
             .size = sizeof(Deque), .traverse = deque_traverse, .clear = deque_clear,
             .slots = {.construct = deque_construct,
                       .initialize = Deque_initialize,
                       .repr = deque_repr,
                       .hash = value_unhashable,
                       .compare = deque_compare,
                       .iter = deque_iter,
                       .length = deque_length,
                       .get_item = deque_get_item,
                       .set_item = deque_set_item,
                       .contains = deque_contains,
                       .concat = deque_concat,
                       .concat_in_place = deque_concat_in_place,
                       .repeat = deque_repeat,
                       .repeat_in_place = deque_repeat_in_place},
             .members = members);

CONSTRUCTOR(DequeIterator, "_deque_iterator", POSITIONAL(VALUE, "deque"), POSITIONAL_OR(INDEX, "index", 0)) {
    if (!has_type(args[0].value, &deque_type))
        return raise_error(&TypeError, "argument 1 must be collections.deque, not %T", args[0].value);
    return iterator_new(type, args[0].value, MAX(args[1].index, 0));
}

static Value iterator_next(Value self) {
    DequeIterator *iterator = AS(DequeIterator, self);
    const Deque *deque = AS(Deque, iterator->deque);
    bool backward = is_exact(self, &deque_reverse_iterator_type),
         is_done = iterator->taken == iterator->total;
    if (deque->changes != iterator->changes && !(backward && is_done)) {
        iterator->total = iterator->taken;
        return raise_error(&RuntimeError, "deque mutated during iteration");
    }
    if (is_done)
        return EXHAUSTED;
    iterator->taken++;
    return retain(*item_at(deque, backward ? iterator->total - iterator->taken : iterator->taken - 1));
}

METHOD(DequeIterator, __length_hint__) {
    return small_int(self->total - self->taken);
}

METHOD(DequeIterator, __reduce__) {
    return TUPLE_TAKING(retain_object(object_type_of(self)), TUPLE_OF(self->deque, small_int(self->taken)));
}

static const Member iterator_members[] = {
    NATIVE(DequeIterator, __length_hint__), NATIVE(DequeIterator, __reduce__), {0}};

#define DEQUE_ITERATOR(variable, name)                                                                       \
    BUILTIN_TYPE(variable, name, .size = sizeof(DequeIterator),                                              \
                 .references = REFERENCES(DequeIterator, deque, deque),                                      \
                 .slots = {.construct = DequeIterator_construct, .iter = iter_self, .next = iterator_next},  \
                 .members = iterator_members)

DEQUE_ITERATOR(deque_iterator_type, "collections._deque_iterator");
DEQUE_ITERATOR(deque_reverse_iterator_type, "collections._deque_reverse_iterator");
