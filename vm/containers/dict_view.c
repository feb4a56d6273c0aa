/* dict.keys(), dict.values() and dict.items(). Keys and items also behave as sets. */
#include "vm/containers/dict_view.h"

#include "vm/containers/item_reader.h"
#include "vm/containers/key.h"
#include "vm/containers/set_algebra.h"
#include "vm/runtime.h"

Value dict_view_new(Type *type, Value dict) {
    DictView *view = object_allocate(&type->shape, sizeof *view, true);
    view->dict = retain(dict);
    return value_of(view);
}

static Value dict_of(Value view) {
    return AS(DictView, view)->dict;
}

DictPart dict_view_part(Value view) {
    if (is_exact(view, &dict_items_type))
        return DICT_ITEMS;
    return has_type(view, &dict_keys_type)     ? DICT_KEYS
           : has_type(view, &dict_values_type) ? DICT_VALUES
                                               : DICT_ITEMS;
}

static bool is_set_like_view(Value value) {
    return has_type(value, &dict_keys_type) || has_type(value, &dict_items_type);
}

static ptrdiff_t view_length(Value self) {
    return dict_length(dict_of(self));
}

static Value view_iter(Value self) {
    return dict_iterator_new(dict_of(self), dict_view_part(self), false);
}

static Value view_repr(Value self) {
    if (!repr_enter(self))
        return str_from_string("...");
    OWNED Value list = list_from_iterable(self);
    Value text = list == RAISED ? RAISED : str_from_format("%T(%R)", self, list);
    repr_leave(self);
    return text;
}

static Answer keys_contain(Value self, Value key) {
    return dict_type.slots.contains(dict_of(self), key);
}

static Answer items_contain(Value self, Value item) {
    if (!is_tuple(item) || tuple_length(item) != 2)
        return ANSWER_NO;
    Value found = dict_lookup(dict_of(self), tuple_items(item)[0]);
    if (found == RAISED)
        return ANSWER_RAISED;
    return found ? key_equal(found, tuple_items(item)[1]) : ANSWER_NO;
}

/* Whether every item is in the container, or with `expected` false, none is. */
static Answer all_have_membership(Value iterable, Value container, Answer expected) {
    ITEM_READER(reader, iterable);
    while (item_reader_next(&reader)) {
        Answer found = item_contains(container, reader.item);
        if (found != expected)
            return found == ANSWER_RAISED ? ANSWER_RAISED : ANSWER_NO;
    }
    return reader.item == EXHAUSTED ? ANSWER_YES : ANSWER_RAISED;
}

static Value view_compare(Value self, Value other, Relation relation) {
    if (!is_any_set(other) && !is_set_like_view(other))
        return NOT_IMPLEMENTED;
    ptrdiff_t other_length = value_length(other);
    if (other_length < 0)
        return RAISED;
    bool negated = relation == RELATION_NE, is_superset = relation == RELATION_GT || relation == RELATION_GE;
    if (!relation_holds(negated ? RELATION_EQ : relation, view_length(self) - other_length))
        return bool_from(negated);
    Answer included = is_superset ? all_have_membership(other, self, ANSWER_YES)
                                  : all_have_membership(self, other, ANSWER_YES);
    return included == ANSWER_RAISED ? RAISED : bool_from(included != negated);
}

/* Either operand may be any iterable. */
static Value combine_as_sets(Value left, Value right, bool (*update)(Value set, Value iterable)) {
    bool has_hashes = is_exact(left, &dict_keys_type) && is_exact(dict_of(left), &dict_type);
    OWNED Value set = set_from_iterable(&set_type, has_hashes ? dict_of(left) : left);
    return set != RAISED && update(set, right) ? value_move(&set) : RAISED;
}

static Value view_subtract(Value left, Value right) {
    return combine_as_sets(left, right, set_difference_update);
}

static Value view_or(Value left, Value right) {
    return combine_as_sets(left, right, set_update);
}

/* The items that both dicts have are left out unhashed, as their values may be unhashable. */
static Value items_xor(Value left, Value right) {
    OWNED Value unmatched = dict_copy(dict_of(left));
    OWNED Value result = set_new(&set_type);
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(dict_of(right), &position));) {
        OWNED Value item = dict_entry_part(entry, DICT_ITEMS);
        Value key = tuple_items(item)[0], value = dict_lookup(unmatched, key);
        Answer shared = value == RAISED ? ANSWER_RAISED
                        : value         ? key_equal(value, tuple_items(item)[1])
                                        : ANSWER_NO;
        if (shared == ANSWER_RAISED || !(shared ? item_set(unmatched, key, ABSENT) : set_add(result, item)))
            return RAISED;
    }
    OWNED Value rest = dict_view_new(&dict_items_type, unmatched);
    return set_update(result, rest) ? value_move(&result) : RAISED;
}

static Value view_xor(Value left, Value right) {
    if (has_type(left, &dict_items_type) && has_type(right, &dict_items_type))
        return items_xor(left, right);
    return combine_as_sets(left, right, set_symmetric_difference_update);
}

static Value view_and(Value view, Value other) {
    if (!is_set_like_view(view) || (is_set_like_view(other) && view_length(other) > view_length(view)))
        return view_and(other, view);
    if (is_exact(other, &set_type) && view_length(view) <= set_length(other))
        return set_intersection(other, view);
    OWNED Value result = set_new(&set_type);
    ITEM_READER(reader, other);
    while (item_reader_next(&reader)) {
        Answer found = item_contains(view, reader.item);
        if (found == ANSWER_RAISED || (found && !set_add(result, reader.item)))
            return RAISED;
    }
    return reader.item == RAISED ? RAISED : value_move(&result);
}

VALUE_METHOD(DictView, isdisjoint, POSITIONAL(VALUE, "other")) {
    Value other = args[0].value;
    bool other_is_larger = (is_set_like_view(other) && view_length(other) > view_length(self)) ||
                           (is_any_set(other) && set_length(other) > view_length(self));
    return bool_from_answer(other_is_larger ? all_have_membership(self, other, ANSWER_NO)
                                            : all_have_membership(other, self, ANSWER_NO));
}

VALUE_METHOD(DictView, __reversed__) {
    return dict_iterator_new(dict_of(self), dict_view_part(self), true);
}

static Value view_mapping(Value self) {
    return mapping_proxy_new(dict_of(self));
}

static const Member view_members[] = {
    NATIVE(DictView, __reversed__), COMPUTED("mapping", view_mapping, NULL), {0}};

static const Member set_like_members[] = {NATIVE(DictView, isdisjoint), MORE_MEMBERS(view_members), {0}};

#define VIEW_LAYOUT .size = sizeof(DictView), .references = REFERENCES(DictView, dict, dict)
#define VIEW_SLOTS .repr = view_repr, .length = view_length, .iter = view_iter
#define SET_LIKE_SLOTS                                                                                       \
    VIEW_SLOTS, .hash = value_unhashable, .compare = view_compare,                                           \
                .binary = {[NUMBER_AND] = view_and,                                                          \
                           [NUMBER_OR] = view_or,                                                            \
                           [NUMBER_SUBTRACT] = view_subtract,                                                \
                           [NUMBER_XOR] = view_xor}

BUILTIN_TYPE(dict_keys_type, "dict_keys", VIEW_LAYOUT, .slots = {SET_LIKE_SLOTS, .contains = keys_contain},
             .members = set_like_members);
BUILTIN_TYPE(dict_items_type, "dict_items", VIEW_LAYOUT, .slots = {SET_LIKE_SLOTS, .contains = items_contain},
             .members = set_like_members);
BUILTIN_TYPE(dict_values_type, "dict_values", VIEW_LAYOUT, .slots = {VIEW_SLOTS}, .members = view_members);
