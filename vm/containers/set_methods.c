/* The set and frozenset types, and their iterator. */
#include "vm/containers/key.h"
#include "vm/containers/sequence.h"
#include "vm/containers/set_algebra.h"
#include "vm/runtime.h"

typedef struct {
    Object object;
    Value set; /* ABSENT once exhausted */
    size_t position;
    ptrdiff_t expected_length, remaining;
} SetIterator;

static Value set_iterator_next(Value self) {
    SetIterator *iterator = AS(SetIterator, self);
    if (!iterator->set)
        return EXHAUSTED;
    if (set_length(iterator->set) != iterator->expected_length) {
        iterator->expected_length = -1;
        return raise_error(&RuntimeError, "Set changed size during iteration");
    }
    const SetEntry *entry = set_next(iterator->set, &iterator->position);
    if (!entry) {
        replace_taking(&iterator->set, ABSENT);
        return EXHAUSTED;
    }
    iterator->remaining--;
    return retain(entry->key);
}

METHOD(SetIterator, __length_hint__) {
    return small_int(self->set && set_length(self->set) == self->expected_length ? self->remaining : 0);
}

METHOD(SetIterator, __reduce__) {
    SetIterator *copy = object_new(object_type_of(self));
    OWNED Value held = value_of(copy);
    *copy = (SetIterator){copy->object, retain(self->set), self->position, self->expected_length,
                          self->remaining};
    return sequence_reduce_to_rest(held);
}

static const Member iterator_members[] = {
    NATIVE(SetIterator, __length_hint__), NATIVE(SetIterator, __reduce__), {0}};

BUILTIN_TYPE(set_iterator_type, "set_iterator", .size = sizeof(SetIterator),
             .references = REFERENCES(SetIterator, set, set),
             .slots = {.iter = iter_self, .next = set_iterator_next}, .members = iterator_members);

static Value set_iter(Value self) {
    SetIterator *iterator = object_allocate(&set_iterator_type.shape, sizeof *iterator, true);
    *iterator = (SetIterator){iterator->object, retain(self), 0, set_length(self), set_length(self)};
    return value_of(iterator);
}

static void set_traverse(Value self, Visitor visit) {
    const Set *set = AS(Set, self);
    for (size_t i = 0; i < set->size; i++)
        if (is_object(set->table[i].key))
            visit(set->table[i].key);
}

static Value set_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return set_new(AS(Type, type));
}

INITIALIZER(Set, "set", POSITIONAL_OR(VALUE, "iterable", ABSENT)) {
    if (self->filled)
        set_clear(value_of(self));
    return none_or_raised(!args[0].value || set_update(value_of(self), args[0].value));
}

CONSTRUCTOR(FrozenSet, "frozenset", POSITIONAL_OR(VALUE, "iterable", ABSENT)) {
    if (type == &frozenset_type && is_exact(args[0].value, &frozenset_type))
        return retain(args[0].value);
    return args[0].value ? set_from_iterable(type, args[0].value) : set_new(type);
}

/* Unlike list.__init__, it refuses keywords even where a subclass's __new__ takes them. */
static Value set_initialize(Value self, const Arguments *call) {
    return call->keywords ? raise_error(&TypeError, "set() takes no keyword arguments")
                          : Set_initialize(self, call);
}

static Value set_repr(Value self) {
    if (!set_length(self))
        return str_from_format("%T()", self);
    if (!repr_enter(self))
        return str_from_format("%T(...)", self);
    OWNED Value members = list_from_iterable(self);
    OWNED Value text = members == RAISED ? RAISED : sequence_repr(members, '{', '}');
    repr_leave(self);
    if (text == RAISED || is_exact(self, &set_type))
        return value_move(&text);
    return str_from_format("%T(%S)", self, text);
}

static Hash hash_members(Value set) {
    uint64_t state = 0;
    size_t position = 0;
    for (const SetEntry *entry; (entry = set_next(set, &position));)
        state = frozenset_hash_add(state, entry->hash);
    return frozenset_hash_finish(state, set_length(set));
}

static Hash frozenset_hash(Value self) {
    Set *set = AS(Set, self);
    return set->hash ? set->hash : (set->hash = hash_members(self));
}

static Value set_compare(Value self, Value other, Relation relation) {
    if (!is_any_set(other))
        return NOT_IMPLEMENTED;
    bool negated = relation == RELATION_NE, is_superset = relation == RELATION_GT || relation == RELATION_GE;
    if (!relation_holds(negated ? RELATION_EQ : relation, set_length(self) - set_length(other)))
        return bool_from(negated);
    Answer included = is_superset ? set_is_subset(other, self) : set_is_subset(self, other);
    return included == ANSWER_RAISED ? RAISED : bool_from(included != negated);
}

static ptrdiff_t set_length_slot(Value self) {
    return set_length(self);
}

/* A set cannot be a member, but it may be asked for as the frozenset that equals it. */
static bool failed_as_set(Value item) {
    return has_type(item, &set_type) && error_catch(&TypeError);
}

static Answer set_contains_slot(Value self, Value item) {
    Answer found = set_contains(self, item);
    return UNLIKELY(found == ANSWER_RAISED) && failed_as_set(item)
               ? set_contains_hashed(self, item, hash_members(item))
               : found;
}

static Answer discard(Value self, Value item) {
    Answer found = set_discard(self, item);
    return found == ANSWER_RAISED && failed_as_set(item) ? set_discard_hashed(self, item, hash_members(item))
                                                         : found;
}

/* An operator, which unlike a method takes only sets, and its in-place form. */
#define SET_OPERATOR(name, combine, update)                                                                  \
    static Value set_##name(Value left, Value right) {                                                       \
        return is_any_set(left) && is_any_set(right) ? combine(left, right) : NOT_IMPLEMENTED;               \
    }                                                                                                        \
    static Value set_##name##_in_place(Value self, Value other) {                                            \
        return !is_any_set(other) ? NOT_IMPLEMENTED : update(self, other) ? retain(self) : RAISED;           \
    }

SET_OPERATOR(or, set_union, set_update)
SET_OPERATOR(and, set_intersection, set_intersection_update)
SET_OPERATOR(subtract, set_difference, set_difference_update)
SET_OPERATOR(xor, set_symmetric_difference, set_symmetric_difference_update)

static bool update_with_each(Value set, const Value *others, size_t count,
                             bool (*update)(Value set, Value other)) {
    for (size_t i = 0; i < count; i++)
        if (!update(set, others[i]))
            return false;
    return true;
}

/* Combines the set with the first of the others, and updates that result with the rest. */
static Value combine_with_each(Value set, const Argument *others, BinarySlot combine,
                               bool (*update)(Value set, Value other)) {
    if (!others->rest.count)
        return set_copy(set);
    OWNED Value result = combine(set, others->rest.values[0]);
    if (result == RAISED ||
        !update_with_each(result, others->rest.values + 1, others->rest.count - 1, update))
        return RAISED;
    return value_move(&result);
}

VALUE_METHOD(Set, union, REST("others")) {
    return combine_with_each(self, args, set_union, set_update);
}

VALUE_METHOD(Set, intersection, REST("others")) {
    return combine_with_each(self, args, set_intersection, set_intersection_update);
}

VALUE_METHOD(Set, difference, REST("others")) {
    return combine_with_each(self, args, set_difference, set_difference_update);
}

VALUE_METHOD(Set, symmetric_difference, POSITIONAL(VALUE, "other")) {
    return set_symmetric_difference(self, args[0].value);
}

VALUE_METHOD(Set, issubset, POSITIONAL(VALUE, "other")) {
    return bool_from_answer(set_is_subset(self, args[0].value));
}

VALUE_METHOD(Set, issuperset, POSITIONAL(VALUE, "other")) {
    return bool_from_answer(set_is_superset(self, args[0].value));
}

VALUE_METHOD(Set, isdisjoint, POSITIONAL(VALUE, "other")) {
    return bool_from_answer(set_is_disjoint(self, args[0].value));
}

VALUE_METHOD(Set, copy) {
    return is_exact(self, &frozenset_type) ? retain(self) : set_copy(self);
}

VALUE_METHOD(Set, __reduce__) {
    Value arguments = TUPLE_TAKING(list_from_iterable(self));
    if (arguments == RAISED)
        return RAISED;
    return TUPLE_TAKING(retain_object(type_of(self)), arguments,
                        call_method(self, NAME("__getstate__"), NO_ARGUMENTS));
}

METHOD(Set, __sizeof__) {
    return small_int(object_block_size(&self->object) + self->size * sizeof(SetEntry));
}

VALUE_METHOD(Set, add, POSITIONAL(VALUE, "object")) {
    return none_or_raised(set_add(self, args[0].value));
}

VALUE_METHOD(Set, discard, POSITIONAL(VALUE, "object")) {
    return none_or_raised(discard(self, args[0].value) != ANSWER_RAISED);
}

VALUE_METHOD(Set, remove, POSITIONAL(VALUE, "object")) {
    Answer found = discard(self, args[0].value);
    return found ? none_or_raised(found == ANSWER_YES) : raise_with_value(&KeyError, args[0].value);
}

VALUE_METHOD(Set, pop) {
    Value member = set_pop(self);
    return member ? member : raise_error(&KeyError, "pop from an empty set");
}

VALUE_METHOD(Set, clear) {
    set_clear(self);
    return NONE;
}

VALUE_METHOD(Set, update, REST("others")) {
    return none_or_raised(update_with_each(self, args[0].rest.values, args[0].rest.count, set_update));
}

VALUE_METHOD(Set, difference_update, REST("others")) {
    return none_or_raised(
        update_with_each(self, args[0].rest.values, args[0].rest.count, set_difference_update));
}

VALUE_METHOD(Set, intersection_update, REST("others")) {
    OWNED Value result = combine_with_each(self, args, set_intersection, set_intersection_update);
    if (result != RAISED)
        set_swap(self, result);
    return none_or_raised(result != RAISED);
}

VALUE_METHOD(Set, symmetric_difference_update, POSITIONAL(VALUE, "other")) {
    return none_or_raised(set_symmetric_difference_update(self, args[0].value));
}

static const Member frozenset_members[] = {
    NATIVE(Set, union),
    NATIVE(Set, intersection),
    NATIVE(Set, difference),
    NATIVE(Set, symmetric_difference),
    NATIVE(Set, issubset),
    NATIVE(Set, issuperset),
    NATIVE(Set, isdisjoint),
    NATIVE(Set, copy),
    NATIVE(Set, __reduce__),
    NATIVE(Set, __sizeof__),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

static const Member set_members[] = {
    NATIVE(Set, add),
    NATIVE(Set, discard),
    NATIVE(Set, remove),
    NATIVE(Set, pop),
    NATIVE(Set, clear),
    NATIVE(Set, update),
    NATIVE(Set, difference_update),
    NATIVE(Set, intersection_update),
    NATIVE(Set, symmetric_difference_update),
    MORE_MEMBERS(frozenset_members),
    {0},
};

#define ANY_SET_LAYOUT                                                                                       \
    .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE | TYPE_IS_ANY_SET | TYPE_MATCHES_SELF,                \
    .size = sizeof(Set), .traverse = set_traverse, .clear = set_clear
#define ANY_SET_SLOTS                                                                                        \
    .repr = set_repr, .compare = set_compare, .iter = set_iter, .length = set_length_slot,                   \
    .contains = set_contains_slot,                                                                           \
    .binary = {[NUMBER_OR] = set_or,                                                                         \
               [NUMBER_AND] = set_and,                                                                       \
               [NUMBER_SUBTRACT] = set_subtract,                                                             \
               [NUMBER_XOR] = set_xor}

BUILTIN_TYPE(frozenset_type, "frozenset", .doc = "An immutable collection of distinct hashable values.",
             ANY_SET_LAYOUT,
             .slots = {ANY_SET_SLOTS, .construct = FrozenSet_construct, .hash = frozenset_hash},
             .members = frozenset_members);

BUILTIN_TYPE(set_type, "set", .doc = "A mutable collection of distinct hashable values.", ANY_SET_LAYOUT,
             .slots = {ANY_SET_SLOTS, .construct = set_construct, .initialize = set_initialize,
                       .hash = value_unhashable,
                       .in_place = {[NUMBER_OR] = set_or_in_place,
                                    [NUMBER_AND] = set_and_in_place,
                                    [NUMBER_SUBTRACT] = set_subtract_in_place,
                                    [NUMBER_XOR] = set_xor_in_place}},
             .members = set_members);
