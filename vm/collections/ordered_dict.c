/* OrderedDict. A dict's entries can move to either end cheaply, so their order is the only one that is kept.
 */
#include "vm/collections/collections.h"
#include "vm/containers/dict_view.h"
#include "vm/containers/item_reader.h"
#include "vm/containers/key.h"
#include "vm/runtime.h"

typedef struct {
    Dict dict;
    Value attributes;
    uint64_t moves; /* removals and reorderings, by which an iterator sees a change that keeps the length */
} OrderedDict;

typedef struct {
    Object object;
    Value entries; /* a DictIterator; ABSENT once exhausted */
    uint64_t moves;
} OrderedIterator;

static const DictIterator *entries_of(const OrderedIterator *iterator) {
    return AS(DictIterator, iterator->entries);
}

/* A change after the last item goes unnoticed, as in CPython. */
static Value iterator_next(Value self) {
    OrderedIterator *iterator = AS(OrderedIterator, self);
    Value outcome = EXHAUSTED;
    if (iterator->entries && entries_of(iterator)->remaining) {
        const OrderedDict *dict = AS(OrderedDict, entries_of(iterator)->dict);
        if (dict->moves == iterator->moves && dict->dict.length == entries_of(iterator)->expected_length)
            return iter_next(iterator->entries);
        outcome = raise_error(&RuntimeError, "OrderedDict mutated during iteration");
    }
    replace_taking(&iterator->entries, ABSENT);
    return outcome;
}

METHOD(OrderedIterator, __reduce__) {
    if (self->entries)
        return call_method(self->entries, NAME("__reduce__"), NO_ARGUMENTS);
    return sequence_reduce_to_rest(value_of(self));
}

static const Member iterator_members[] = {NATIVE(OrderedIterator, __reduce__), {0}};

BUILTIN_TYPE(ordered_iterator_type, "odict_iterator", .size = sizeof(OrderedIterator),
             .references = REFERENCES(OrderedIterator, entries, entries),
             .slots = {.iter = iter_self, .next = iterator_next}, .members = iterator_members);

static Value iterator_new(Value dict, DictPart part, bool backward) {
    OrderedIterator *iterator = object_new(&ordered_iterator_type);
    iterator->entries = dict_iterator_new(dict, part, backward);
    iterator->moves = AS(OrderedDict, dict)->moves;
    return value_of(iterator);
}

static Value view_iter(Value self) {
    return iterator_new(AS(DictView, self)->dict, dict_view_part(self), false);
}

VALUE_METHOD(OrderedView, __reversed__) {
    return iterator_new(AS(DictView, self)->dict, dict_view_part(self), true);
}

static const Member view_members[] = {NATIVE(OrderedView, __reversed__), {0}};

BUILTIN_TYPE(ordered_keys_type, "odict_keys", .base = &dict_keys_type, .slots.iter = view_iter,
             .members = view_members);
BUILTIN_TYPE(ordered_values_type, "odict_values", .base = &dict_values_type, .slots.iter = view_iter,
             .members = view_members);
BUILTIN_TYPE(ordered_items_type, "odict_items", .base = &dict_items_type, .slots.iter = view_iter,
             .members = view_members);

static Value ordered_iter(Value self) {
    return iterator_new(self, DICT_KEYS, false);
}

static bool ordered_set_item(Value self, Value key, Value value) {
    bool done = dict_type.slots.set_item(self, key, value);
    AS(OrderedDict, self)->moves += done && !value;
    return done;
}

/* Updating goes through __setitem__, which a subclass may override. */

static bool store_pair(Value self, Value item) {
    OWNED Value pair = tuple_from_iterable(item);
    if (pair == RAISED)
        return false;
    if (tuple_length(pair) > 2)
        return fail_with(&ValueError, "too many values to unpack (expected 2)");
    if (tuple_length(pair) < 2)
        return fail_with(&ValueError, "need more than %s to unpack",
                         tuple_length(pair) ? "1 value" : "0 values");
    return item_set(self, tuple_items(pair)[0], tuple_items(pair)[1]);
}

static bool store_pairs(Value self, Value pairs) {
    ITEM_READER(reader, pairs);
    while (item_reader_next(&reader))
        if (!store_pair(self, reader.item))
            return false;
    return reader.item == EXHAUSTED;
}

static bool store_by_keys(Value self, Value mapping, Value keys) {
    ITEM_READER(reader, keys);
    while (item_reader_next(&reader)) {
        OWNED Value value = item_get(mapping, reader.item);
        if (value == RAISED || !item_set(self, reader.item, value))
            return false;
    }
    return reader.item == EXHAUSTED;
}

/* What a method gives, or ABSENT if there is no such method. */
static Value call_if_present(Value object, Value name) {
    OWNED Value method = attribute_find(object, name);
    return method && method != RAISED ? call_value(method, NO_ARGUMENTS) : method;
}

static bool update(Value self, Value source) {
    OWNED Value keys = call_if_present(source, NAME("keys"));
    if (keys)
        return keys != RAISED && store_by_keys(self, source, keys);
    OWNED Value items = call_if_present(source, NAME("items"));
    return items != RAISED && store_pairs(self, items ? items : source);
}

UNBOUND_NATIVE(OrderedDict, update, NATIVE_METHOD) {
    if (call->count > 1)
        return raise_error(&TypeError, "update() takes at most 1 positional argument (%zu given)",
                           call->count);
    if (call->count && !update(self, call->values[0]))
        return RAISED;
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++)
        if (!item_set(self, call->keywords->items[i], call->values[call->count + i]))
            return RAISED;
    return NONE;
}

static Value ordered_initialize(Value self, const Arguments *call) {
    if (call->count > 1)
        return raise_error(&TypeError, "expected at most 1 argument, got %zu", call->count);
    return OrderedDict_update(self, call);
}

static Value ordered_repr(Value self) {
    const char *name = type_short_name(type_of(self));
    if (!dict_length(self))
        return str_from_format("%s()", name);
    if (!repr_enter(self))
        return str_from_string("...");
    OWNED Value items = dict_new();
    Value text = dict_merge(items, self, true) ? str_from_format("%s(%R)", name, items) : RAISED;
    repr_leave(self);
    return text;
}

static Answer have_same_order(Value left, Value right) {
    const OrderedDict *first = AS(OrderedDict, left), *second = AS(OrderedDict, right);
    uint64_t moves = first->moves + second->moves;
    ptrdiff_t lengths = dict_length(left) + dict_length(right);
    for (size_t left_position = 0, right_position = 0;;) {
        const DictEntry *left_entry = dict_next(left, &left_position),
                        *right_entry = dict_next(right, &right_position);
        if (!left_entry || !right_entry)
            return !left_entry && !right_entry;
        Answer equal = key_equal(left_entry->key, right_entry->key);
        if (equal != ANSWER_RAISED &&
            (first->moves + second->moves != moves || dict_length(left) + dict_length(right) != lengths)) {
            raise_error(&RuntimeError, "OrderedDict mutated during iteration");
            return ANSWER_RAISED;
        }
        if (equal != ANSWER_YES)
            return equal;
    }
}

static Value ordered_compare(Value self, Value other, Relation relation) {
    Value as_dicts = dict_type.slots.compare(self, other, relation);
    if (as_dicts != bool_from(relation == RELATION_EQ) || !has_type(other, &ordered_dict_type))
        return as_dicts;
    Answer same = have_same_order(self, other);
    return same == ANSWER_RAISED ? RAISED : bool_from(same == (relation == RELATION_EQ));
}

static Value ordered_or_in_place(Value self, Value other) {
    return update(self, other) ? retain(self) : RAISED;
}

static Value ordered_or(Value left, Value right) {
    if (!is_dict(left) || !is_dict(right))
        return NOT_IMPLEMENTED;
    OWNED Value result =
        call_value(value_of(type_of(has_type(left, &ordered_dict_type) ? left : right)), ARGUMENTS(left));
    return result == RAISED ? RAISED : ordered_or_in_place(result, right);
}

CLASS_METHOD(OrderedDict, fromkeys, NAMED(VALUE, "iterable"), NAMED_OR(VALUE, "value", NONE)) {
    return dict_from_keys(type, args[0].value, args[1].value);
}

VALUE_METHOD(OrderedDict, setdefault, NAMED(VALUE, "key"), NAMED_OR(VALUE, "default", NONE)) {
    Answer found = item_contains(self, args[0].value);
    if (found)
        return found == ANSWER_YES ? item_get(self, args[0].value) : RAISED;
    return item_set(self, args[0].value, args[1].value) ? retain(args[1].value) : RAISED;
}

METHOD(OrderedDict, pop, NAMED(VALUE, "key"), NAMED_OR(VALUE, "default", ABSENT)) {
    Value value = dict_pop(value_of(self), args[0].value);
    self->moves += value && value != RAISED;
    if (value)
        return value;
    return args[1].value ? retain(args[1].value) : raise_with_value(&KeyError, args[0].value);
}

VALUE_METHOD(OrderedDict, popitem, NAMED_OR(TRUTH, "last", true)) {
    if (!dict_length(self))
        return raise_error(&KeyError, "dictionary is empty");
    AS(OrderedDict, self)->moves++;
    DictEntry removed =
        dict_remove_entry(self, args[0].truth ? dict_last_entry(self) : dict_first_entry(self));
    return tuple_pair_taking(removed.key, removed.value);
}

VALUE_METHOD(OrderedDict, move_to_end, NAMED(VALUE, "key"), NAMED_OR(TRUTH, "last", true)) {
    Hash hash = key_hash(args[0].value);
    DictEntry *entry;
    if (hash == HASH_RAISED || !dict_find(self, args[0].value, hash, &entry))
        return RAISED;
    if (!entry)
        return raise_with_value(&KeyError, args[0].value);
    AS(OrderedDict, self)->moves +=
        args[1].truth ? dict_move_to_back(self, entry) : dict_move_to_front(self, entry);
    return NONE;
}

METHOD(OrderedDict, clear) {
    self->moves++;
    dict_clear(value_of(self));
    return NONE;
}

VALUE_METHOD(OrderedDict, copy) {
    OWNED Value copy = call_value(value_of(type_of(self)), NO_ARGUMENTS);
    OWNED Value keys = ordered_iter(self);
    return copy != RAISED && store_by_keys(copy, self, keys) ? value_move(&copy) : RAISED;
}

VALUE_METHOD(OrderedDict, keys) {
    return dict_view_new(&ordered_keys_type, self);
}

VALUE_METHOD(OrderedDict, values) {
    return dict_view_new(&ordered_values_type, self);
}

VALUE_METHOD(OrderedDict, items) {
    return dict_view_new(&ordered_items_type, self);
}

VALUE_METHOD(OrderedDict, __reversed__) {
    return iterator_new(self, DICT_KEYS, true);
}

VALUE_METHOD(OrderedDict, __reduce__) {
    OWNED Value state = call_method(self, NAME("__getstate__"), NO_ARGUMENTS);
    OWNED Value items = state == RAISED ? RAISED : call_method(self, NAME("items"), NO_ARGUMENTS);
    if (items == RAISED)
        return RAISED;
    return TUPLE_TAKING(retain_object(type_of(self)), tuple_new(0), retain(state), NONE, iter_open(items));
}

static const Member members[] = {
    NATIVE(OrderedDict, fromkeys),   NATIVE(OrderedDict, setdefault),     NATIVE(OrderedDict, pop),
    NATIVE(OrderedDict, popitem),    NATIVE(OrderedDict, move_to_end),    NATIVE(OrderedDict, update),
    NATIVE(OrderedDict, clear),      NATIVE(OrderedDict, copy),           NATIVE(OrderedDict, keys),
    NATIVE(OrderedDict, values),     NATIVE(OrderedDict, items),          NATIVE(OrderedDict, __reversed__),
    NATIVE(OrderedDict, __reduce__), MORE_MEMBERS(instance_dict_members), {0},
};

BUILTIN_TYPE(ordered_dict_type, "collections.OrderedDict",
             .doc = "A dict whose order can be changed, and counts in comparisons.", .base = &dict_type,
             .flags = TYPE_SUBCLASSABLE | TYPE_WEAKLY_REFERABLE, .size = sizeof(OrderedDict),
             .attributes_offset = offsetof(OrderedDict, attributes),
             .references = REFERENCES(OrderedDict, attributes, attributes),
             .slots = {.initialize = ordered_initialize,
                       .repr = ordered_repr,
                       .hash = value_unhashable,
                       .compare = ordered_compare,
                       .iter = ordered_iter,
                       .set_item = ordered_set_item,
                       .binary[NUMBER_OR] = ordered_or,
                       .in_place[NUMBER_OR] = ordered_or_in_place},
             .members = members);
