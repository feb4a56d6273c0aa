/* The _collections module, with defaultdict and the helpers of namedtuple and Counter. */
#include "vm/collections/collections.h"

#include "vm/containers/item_reader.h"
#include "vm/containers/key.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef struct {
    Dict dict;
    Value factory; /* NONE or ABSENT if there is none */
} DefaultDict;

static Value factory_of(Value self) {
    return AS(DefaultDict, self)->factory ? AS(DefaultDict, self)->factory : NONE;
}

static Value default_dict_initialize(Value self, const Arguments *call) {
    Value factory = call->count ? call->values[0] : NONE;
    if (factory != NONE && !type_of(factory)->slots.call)
        return raise_error(&TypeError, "first argument must be callable or None");
    replace_taking(&AS(DefaultDict, self)->factory, retain(factory));
    size_t used = call->count != 0;
    return dict_type.slots.initialize(self,
                                      &(Arguments){call->values + used, call->count - used, call->keywords});
}

/* What the factory itself has stored under the key is kept. */
VALUE_METHOD(DefaultDict, __missing__, POSITIONAL(VALUE, "key")) {
    OWNED Value factory = retain(factory_of(self));
    if (factory == NONE)
        return raise_with_value(&KeyError, args[0].value);
    OWNED Value value = call_value(factory, NO_ARGUMENTS);
    return value == RAISED ? RAISED : dict_set_default(self, args[0].value, value);
}

static Value default_dict_get_item(Value self, Value key) {
    if (!is_exact(self, &default_dict_type))
        return dict_type.slots.get_item(self, key);
    Value value = dict_lookup(self, key);
    return LIKELY(value) ? retain(value) : DefaultDict___missing__(self, ARGUMENTS(key));
}

static Value default_dict_repr(Value self) {
    OWNED Value items = dict_type.slots.repr(self);
    OWNED Value factory = retain(factory_of(self));
    if (items == RAISED)
        return RAISED;
    if (!repr_enter(factory))
        return str_from_format("%s(..., %S)", type_short_name(type_of(self)), items);
    Value text = str_from_format("%s(%R, %S)", type_short_name(type_of(self)), factory, items);
    repr_leave(factory);
    return text;
}

static Value new_with_items(Value model, Value items) {
    OWNED Value factory = retain(factory_of(model));
    return call_value(value_of(type_of(model)), ARGUMENTS(factory, items));
}

static Value default_dict_or(Value left, Value right) {
    if (!is_dict(left) || !is_dict(right))
        return NOT_IMPLEMENTED;
    OWNED Value result = new_with_items(has_type(left, &default_dict_type) ? left : right, left);
    if (result != RAISED && !is_dict(result))
        return raise_error(&TypeError, "expected a dict, not %T", result);
    return result != RAISED && dict_merge(result, right, true) ? value_move(&result) : RAISED;
}

VALUE_METHOD(DefaultDict, copy) {
    return new_with_items(self, self);
}

VALUE_METHOD(DefaultDict, __reduce__) {
    OWNED Value items = call_method(self, NAME("items"), NO_ARGUMENTS);
    if (items == RAISED)
        return RAISED;
    Value arguments = factory_of(self) == NONE ? tuple_new(0) : TUPLE_OF(factory_of(self));
    return TUPLE_TAKING(retain_object(type_of(self)), arguments, NONE, NONE, iter_open(items));
}

static const Member default_dict_members[] = {
    WRITABLE_FIELD("default_factory", DefaultDict, factory),
    NATIVE(DefaultDict, __missing__),
    NATIVE(DefaultDict, copy),
    NATIVE_AS("__copy__", DefaultDict, copy),
    NATIVE(DefaultDict, __reduce__),
    {0},
};

BUILTIN_TYPE(default_dict_type, "collections.defaultdict",
             .doc = "A dict that calls a factory for the value of a missing key.", .base = &dict_type,
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(DefaultDict),
             .references = REFERENCES(DefaultDict, factory, factory),
             .slots = {.initialize = default_dict_initialize,
                       .repr = default_dict_repr,
                       .get_item = default_dict_get_item,
                       .binary[NUMBER_OR] = default_dict_or},
             .members = default_dict_members);

CONSTRUCTOR(TupleGetter, "_tuplegetter", POSITIONAL(INDEX, "index"), POSITIONAL(VALUE, "doc")) {
    TupleGetter *self = object_new(type);
    self->index = args[0].index;
    self->doc = retain(args[1].value);
    return value_of(self);
}

static Value tuple_getter_get(Value self, Value instance, Value owner MAYBE_UNUSED) {
    ptrdiff_t index = AS(TupleGetter, self)->index;
    if (!instance || instance == NONE)
        return retain(self);
    if (!is_tuple(instance))
        return raise_error(&TypeError,
                           "descriptor for index '%zd' for tuple subclasses doesn't apply to '%T' object",
                           index, instance);
    if (index < 0 || index >= tuple_length(instance))
        return raise_error(&IndexError, "tuple index out of range");
    return retain(tuple_items(instance)[index]);
}

static bool tuple_getter_set(Value self MAYBE_UNUSED, Value instance MAYBE_UNUSED, Value value) {
    return fail_with(&AttributeError, "can't %s attribute", value ? "set" : "delete");
}

static Value tuple_getter_arguments(const TupleGetter *self) {
    return TUPLE_TAKING(int_from(self->index), self->doc ? retain(self->doc) : NONE);
}

static Value tuple_getter_repr(Value self) {
    OWNED Value arguments = tuple_getter_arguments(AS(TupleGetter, self));
    return str_from_format("_tuplegetter%R", arguments);
}

METHOD(TupleGetter, __reduce__) {
    return TUPLE_TAKING(retain_object(&tuple_getter_type), tuple_getter_arguments(self));
}

static const Member tuple_getter_members[] = {
    WRITABLE_FIELD("__doc__", TupleGetter, doc), NATIVE(TupleGetter, __reduce__), {0}};

BUILTIN_TYPE(tuple_getter_type, "collections._tuplegetter", .size = sizeof(TupleGetter),
             .references = REFERENCES(TupleGetter, doc, doc),
             .slots = {.construct = TupleGetter_construct,
                       .repr = tuple_getter_repr,
                       .descriptor_get = tuple_getter_get,
                       .descriptor_set = tuple_getter_set},
             .members = tuple_getter_members);

static bool count_in_dict(Value dict, Value key) {
    Hash hash = key_hash(key);
    DictEntry *entry;
    if (hash == HASH_RAISED || !dict_find(dict, key, hash, &entry))
        return false;
    if (!entry) {
        dict_insert_new_taking(dict, key, hash, small_int(1));
    } else if (is_small_int(entry->value)) {
        entry->value = int_from(small_int_value(entry->value) + 1);
    } else {
        OWNED Value old = retain(entry->value);
        OWNED Value count = operate(NUMBER_ADD, old, small_int(1));
        return count != RAISED && dict_store_hashed(dict, key, hash, count);
    }
    return true;
}

static bool count_in_mapping(Value mapping, Value key) {
    OWNED Value old = call_method(mapping, NAME("get"), ARGUMENTS(key, small_int(0)));
    OWNED Value count = old == RAISED ? RAISED : operate(NUMBER_ADD, old, small_int(1));
    return count != RAISED && item_set(mapping, key, count);
}

static bool inherits_from_dict(Value mapping, Value name) {
    return type_lookup(type_of(mapping), name) == type_lookup(&dict_type, name);
}

FUNCTION(Collections, _count_elements, POSITIONAL(VALUE, "mapping"), POSITIONAL(VALUE, "iterable")) {
    Value mapping = args[0].value;
    bool is_plain = is_dict(mapping) && inherits_from_dict(mapping, NAME("get")) &&
                    inherits_from_dict(mapping, NAME("__setitem__"));
    ITEM_READER(reader, args[1].value);
    while (item_reader_next(&reader))
        if (!(is_plain ? count_in_dict(mapping, reader.item) : count_in_mapping(mapping, reader.item)))
            return RAISED;
    return none_or_raised(reader.item == EXHAUSTED);
}

static const Member members[] = {
    TYPE_MEMBER("deque", deque_type),
    TYPE_MEMBER("_deque_iterator", deque_iterator_type),
    TYPE_MEMBER("_deque_reverse_iterator", deque_reverse_iterator_type),
    TYPE_MEMBER("defaultdict", default_dict_type),
    TYPE_MEMBER("OrderedDict", ordered_dict_type),
    TYPE_MEMBER("_tuplegetter", tuple_getter_type),
    NATIVE(Collections, _count_elements),
    {0},
};

NATIVE_MODULE(_collections, members, NULL);
