/* The dict type, on the table of dict.c. */
#include "vm/containers/dict_view.h"
#include "vm/containers/item_reader.h"
#include "vm/containers/key_reader.h"
#include "vm/containers/sequence.h"
#include "vm/runtime.h"
#include "vm/text/scratch.h"

static void dict_traverse(Value self, Visitor visit) {
    const Dict *dict = AS(Dict, self);
    for (size_t i = dict->first; i < dict->used; i++) {
        visit(dict->entries[i].key);
        visit(dict->entries[i].value);
    }
}

static bool store_pair(Value dict, Value item, ptrdiff_t number) {
    OWNED Value pair = sequence_from_iterable(item);
    if (pair == RAISED)
        return error_catch(&TypeError) &&
               fail_with(&TypeError, "cannot convert dictionary update sequence element #%zd to a sequence",
                         number);
    if (sequence_length(pair) != 2)
        return fail_with(&ValueError, "dictionary update sequence element #%zd has length %zd; 2 is required",
                         number, sequence_length(pair));
    OWNED Value key = retain(sequence_items(pair)[0]);
    OWNED Value value = retain(sequence_items(pair)[1]);
    return dict_store(dict, key, value);
}

bool dict_update(Value dict, Value source) {
    OWNED Value keys = is_exact(source, &dict_type) ? NONE : attribute_find(source, NAME("keys"));
    if (keys)
        return keys != RAISED && dict_merge(dict, source, true);
    ITEM_READER(reader, source);
    for (ptrdiff_t number = 0; item_reader_next(&reader); number++)
        if (!store_pair(dict, reader.item, number))
            return false;
    return reader.item == EXHAUSTED;
}

static Value update_from_call(Value self, const Arguments *call, const char *name) {
    if (call->count > 1)
        return raise_error(&TypeError, "%s expected at most 1 argument, got %zu", name, call->count);
    if (call->count && !dict_update(self, call->values[0]))
        return RAISED;
    for (ptrdiff_t i = 0; call->keywords && i < call->keywords->length; i++)
        if (!dict_store(self, call->keywords->items[i], call->values[call->count + i]))
            return RAISED;
    return NONE;
}

static Value dict_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return AS(Type, type) == &dict_type ? dict_new() : value_of(object_new(AS(Type, type)));
}

static Value dict_initialize(Value self, const Arguments *call) {
    return update_from_call(self, call, "dict");
}

static bool append_items(Buffer *out, Value self) {
    size_t position = 0;
    const char *separator = "";
    for (const DictEntry *entry; (entry = dict_next(self, &position)); separator = ", ") {
        OWNED Value key = retain(entry->key);
        OWNED Value value = retain(entry->value);
        buffer_append_string(out, separator);
        if (!value_append_repr(out, key))
            return false;
        buffer_append(out, TEXT(": "));
        if (!value_append_repr(out, value))
            return false;
    }
    return true;
}

static Value dict_repr(Value self) {
    if (!repr_enter(self))
        return str_from_string("{...}");
    SCRATCH(out);
    buffer_append_byte(&out, '{');
    bool appended = append_items(&out, self);
    buffer_append_byte(&out, '}');
    repr_leave(self);
    return appended ? str_from_buffer(&out) : RAISED;
}

static Answer dicts_equal(Value left, Value right) {
    Answer equal = dict_length(left) == dict_length(right);
    size_t position = 0;
    for (DictEntry *entry; equal == ANSWER_YES && (entry = dict_next(left, &position));) {
        OWNED Value key = retain(entry->key);
        OWNED Value value = retain(entry->value);
        if (!dict_find(right, key, entry->hash, &entry))
            return ANSWER_RAISED;
        equal = entry ? key_equal(value, entry->value) : ANSWER_NO;
    }
    return equal;
}

static Value dict_compare(Value self, Value other, Relation relation) {
    if (!is_dict(other) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    Answer equal = dicts_equal(self, other);
    return equal == ANSWER_RAISED ? RAISED : bool_from(equal == (relation == RELATION_EQ));
}

static ptrdiff_t dict_length_slot(Value self) {
    return dict_length(self);
}

static NEVER_INLINE Value get_missing(Value self, Value key) {
    OWNED Value missing =
        is_exact(self, &dict_type) ? ABSENT : attribute_find_special(self, NAME("__missing__"));
    if (!missing)
        return raise_with_value(&KeyError, key);
    return missing == RAISED ? RAISED : call_value(missing, ARGUMENTS(key));
}

static Value dict_get_item(Value self, Value key) {
    Value value = dict_lookup(self, key);
    return LIKELY(value) ? retain(value) : get_missing(self, key);
}

static NEVER_INLINE bool delete_item(Value self, Value key) {
    OWNED Value removed = dict_pop(self, key);
    return (removed ? removed : raise_with_value(&KeyError, key)) != RAISED;
}

static bool dict_set_item(Value self, Value key, Value value) {
    return value ? dict_store(self, key, value) : delete_item(self, key);
}

static Answer dict_contains(Value self, Value key) {
    Value value = dict_lookup(self, key);
    return value == RAISED ? ANSWER_RAISED : value != ABSENT;
}

static Value dict_iter(Value self) {
    return dict_iterator_new(self, DICT_KEYS, false);
}

static Value dict_or(Value left, Value right) {
    if (!is_dict(left) || !is_dict(right))
        return NOT_IMPLEMENTED;
    OWNED Value result = dict_new();
    return dict_merge(result, left, true) && dict_merge(result, right, true) ? value_move(&result) : RAISED;
}

static Value dict_or_in_place(Value self, Value other) {
    return dict_update(self, other) ? retain(self) : RAISED;
}

VALUE_METHOD(Dict, get, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    Value value = dict_lookup(self, args[0].value);
    return retain(value ? value : args[1].value);
}

VALUE_METHOD(Dict, setdefault, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", NONE)) {
    return dict_set_default(self, args[0].value, args[1].value);
}

VALUE_METHOD(Dict, pop, POSITIONAL(VALUE, "key"), POSITIONAL_OR(VALUE, "default", ABSENT)) {
    Value value = dict_length(self) ? dict_pop(self, args[0].value) : ABSENT;
    if (value)
        return value;
    return args[1].value ? retain(args[1].value) : raise_with_value(&KeyError, args[0].value);
}

VALUE_METHOD(Dict, popitem) {
    if (!dict_length(self))
        return raise_error(&KeyError, "popitem(): dictionary is empty");
    DictEntry removed = dict_remove_entry(self, dict_last_entry(self));
    return tuple_pair_taking(removed.key, removed.value);
}

UNBOUND_NATIVE(Dict, update, NATIVE_METHOD) {
    return update_from_call(self, call, "update");
}

Value dict_from_keys(Type *type, Value keys, Value value) {
    OWNED Value dict = call_value(value_of(type), NO_ARGUMENTS);
    if (dict == RAISED)
        return RAISED;
    if (is_exact(dict, &dict_type)) {
        KEY_READER(reader, keys);
        while (key_reader_next(&reader))
            if (!dict_store_hashed(dict, reader.item, reader.hash, value))
                return RAISED;
        return reader.item == RAISED ? RAISED : value_move(&dict);
    }
    ITEM_READER(reader, keys);
    while (item_reader_next(&reader))
        if (!item_set(dict, reader.item, value))
            return RAISED;
    return reader.item == RAISED ? RAISED : value_move(&dict);
}

CLASS_METHOD(Dict, fromkeys, POSITIONAL(VALUE, "iterable"), POSITIONAL_OR(VALUE, "value", NONE)) {
    return dict_from_keys(type, args[0].value, args[1].value);
}

VALUE_METHOD(Dict, keys) {
    return dict_view_new(&dict_keys_type, self);
}

VALUE_METHOD(Dict, values) {
    return dict_view_new(&dict_values_type, self);
}

VALUE_METHOD(Dict, items) {
    return dict_view_new(&dict_items_type, self);
}

VALUE_METHOD(Dict, copy) {
    OWNED Value copy = dict_new();
    return dict_merge(copy, self, true) ? value_move(&copy) : RAISED;
}

VALUE_METHOD(Dict, clear) {
    dict_clear(self);
    return NONE;
}

VALUE_METHOD(Dict, __reversed__) {
    return dict_iterator_new(self, DICT_KEYS, true);
}

METHOD(Dict, __sizeof__) {
    return small_int(object_block_size(&self->object) + dict_table_size(value_of(self)));
}

static const Member members[] = {
    NATIVE(Dict, get),
    NATIVE(Dict, setdefault),
    NATIVE(Dict, pop),
    NATIVE(Dict, popitem),
    NATIVE(Dict, keys),
    NATIVE(Dict, items),
    NATIVE(Dict, values),
    NATIVE(Dict, update),
    NATIVE(Dict, fromkeys),
    NATIVE(Dict, clear),
    NATIVE(Dict, copy),
    NATIVE(Dict, __reversed__),
    NATIVE(Dict, __sizeof__),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

BUILTIN_TYPE(dict_type, "dict",
             .doc = "A mutable mapping that keeps its keys in the order of their insertion.",
             .flags = TYPE_SUBCLASSABLE | TYPE_IS_DICT | TYPE_MATCHES_MAPPING | TYPE_MATCHES_SELF,
             .size = sizeof(Dict), .traverse = dict_traverse, .clear = dict_clear,
             .slots = {.construct = dict_construct,
                       .initialize = dict_initialize,
                       .repr = dict_repr,
                       .hash = value_unhashable,
                       .compare = dict_compare,
                       .iter = dict_iter,
                       .length = dict_length_slot,
                       .get_item = dict_get_item,
                       .set_item = dict_set_item,
                       .contains = dict_contains,
                       .binary[NUMBER_OR] = dict_or,
                       .in_place[NUMBER_OR] = dict_or_in_place},
             .members = members);
