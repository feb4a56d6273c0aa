/* How any object is copied and pickled: object.__reduce_ex__ and object.__getstate__. */
#include "vm/classes/class.h"
#include "vm/classes/shape.h"
#include "vm/load/import.h"
#include "vm/runtime.h"

static Value call_copyreg(const char *name, const Arguments *call) {
    OWNED Value function = import_attribute("copyreg", name);
    return function == RAISED ? RAISED : call_value(function, call);
}

/* A list or None. */
static Value slot_names_of(Type *type) {
    type_ready(type);
    OWNED Value names = retain(dict_lookup_name(type->dict, NAME("__slotnames__")));
    if (!names && !type_lookup(type, NAME("__slots__")))
        return NONE;
    if (!names)
        names = call_copyreg("_slotnames", ARGUMENTS(value_of(type)));
    if (names == RAISED || names == NONE || is_list(names))
        return value_move(&names);
    return raise_error(&TypeError, "%s.__slotnames__ should be a list or None, not %T", type->name, names);
}

static Value read_slots(Value object, Value names) {
    OWNED Value slots = dict_new();
    OWNED Value held = tuple_from_iterable(names);
    for (ptrdiff_t i = 0; held != RAISED && i < tuple_length(held); i++) {
        OWNED Value name = attribute_name(tuple_items(held)[i]);
        OWNED Value value = name == RAISED ? RAISED : attribute_find(object, name);
        if (value == RAISED)
            return RAISED;
        if (value)
            dict_store_name(slots, name, value);
        if (AS(List, names)->length != tuple_length(held))
            return raise_error(&RuntimeError, "__slotsname__ changed size during iteration");
    }
    return held == RAISED ? RAISED : value_move(&slots);
}

/* Whether the object has fields that neither its attributes nor `slot_count` slots account for. */
static bool has_hidden_state(Type *type, size_t slot_count) {
    size_t explained =
        sizeof(Object) + (slot_count + (type_builtin_base(type)->attributes_offset != 0)) * sizeof(Value);
    return (type->flags & TYPE_VARIABLE_SIZE) || type->size > explained;
}

/* `whole` says that the state is all that the copy will get. */
static Value default_state(Value object, bool whole) {
    OWNED Value names = slot_names_of(type_of(object));
    if (names == RAISED)
        return RAISED;
    if (whole && has_hidden_state(type_of(object), names == NONE ? 0 : AS(List, names)->length))
        return raise_error(&TypeError, "cannot pickle '%T' object", object);
    OWNED Value attributes = is_object(object) ? shape_copy_attributes(object_of(object)) : ABSENT;
    if (!attributes)
        attributes = NONE;
    OWNED Value slots = names == NONE ? ABSENT : read_slots(object, names);
    if (slots == RAISED)
        return RAISED;
    return slots && dict_length(slots) ? TUPLE_OF(attributes, slots) : value_move(&attributes);
}

VALUE_METHOD(Object, __getstate__) {
    return default_state(self, false);
}

static Value state_of(Value object, bool whole) {
    OWNED Value method = attribute_get(object, NAME("__getstate__"));
    if (is_exact(method, &native_function_type) && AS(NativeFunction, method)->self == object &&
        AS(NativeFunction, method)->native == &Object___getstate___native)
        return default_state(object, whole);
    return method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
}

static bool check_extended_arguments(Value pair) {
    if (!is_tuple(pair))
        return fail_with(&TypeError, "__getnewargs_ex__ should return a tuple, not '%T'", pair);
    if (tuple_length(pair) != 2)
        return fail_with(&ValueError, "__getnewargs_ex__ should return a tuple of len 2, not %zd",
                         tuple_length(pair));
    const Value *items = tuple_items(pair);
    if (!is_tuple(items[0]))
        return fail_with(&TypeError,
                         "first item of the tuple returned by __getnewargs_ex__ must be a tuple, not '%T'",
                         items[0]);
    return is_dict(items[1]) ||
           fail_with(&TypeError,
                     "second item of the tuple returned by __getnewargs_ex__ must be a dict, not '%T'",
                     items[1]);
}

/* The tuple and the dict, or None, to call __new__ with; or ABSENT if the object does not say. */
static Value find_new_arguments(Value object) {
    OWNED Value pair = attribute_call_special(object, NAME("__getnewargs_ex__"), NO_ARGUMENTS);
    if (pair)
        return pair != RAISED && check_extended_arguments(pair) ? value_move(&pair) : RAISED;
    OWNED Value positional = attribute_call_special(object, NAME("__getnewargs__"), NO_ARGUMENTS);
    if (!positional || positional == RAISED)
        return positional;
    if (!is_tuple(positional))
        return raise_error(&TypeError, "__getnewargs__ should return a tuple, not '%T'", positional);
    return TUPLE_OF(positional, NONE);
}

/* The function that makes the copy, and its arguments. */
static Value describe_construction(Value class, Value arguments) {
    Value positional = arguments ? tuple_items(arguments)[0] : value_of(&empty_tuple);
    Value keywords = arguments ? tuple_items(arguments)[1] : NONE;
    if (keywords != NONE && dict_length(keywords))
        return TUPLE_TAKING(import_attribute("copyreg", "__newobj_ex__"),
                            TUPLE_OF(class, positional, keywords));
    OWNED Value first = TUPLE_OF(class);
    return TUPLE_TAKING(import_attribute("copyreg", "__newobj__"),
                        tuple_type.slots.concat(first, positional));
}

static Value iterate_over_items(Value dict) {
    OWNED Value items = call_method(dict, NAME("items"), NO_ARGUMENTS);
    return items == RAISED ? RAISED : iter_open(items);
}

static Value reduce(Value object, ptrdiff_t protocol) {
    if (protocol < 2)
        return call_copyreg("_reduce_ex", ARGUMENTS(object, small_int(protocol)));
    if (!type_of(object)->slots.construct)
        return raise_error(&TypeError, "cannot pickle '%T' object", object);
    OWNED Value arguments = find_new_arguments(object);
    OWNED Value construction =
        arguments == RAISED ? RAISED : describe_construction(value_of(type_of(object)), arguments);
    OWNED Value state = construction == RAISED
                            ? RAISED
                            : state_of(object, !arguments && !is_list(object) && !is_dict(object));
    if (state == RAISED)
        return RAISED;
    return TUPLE_TAKING(retain(tuple_items(construction)[0]), retain(tuple_items(construction)[1]),
                        retain(state), is_list(object) ? iter_open(object) : NONE,
                        is_dict(object) ? iterate_over_items(object) : NONE);
}

VALUE_METHOD(Object, __reduce__) {
    return reduce(self, 0);
}

VALUE_METHOD(Object, __reduce_ex__, POSITIONAL(INDEX, "protocol")) {
    OWNED Value method = attribute_find(self, NAME("__reduce__"));
    if (method == RAISED)
        return RAISED;
    if (method &&
        type_lookup(type_of(self), NAME("__reduce__")) != type_lookup(&object_type, NAME("__reduce__")))
        return call_value(method, NO_ARGUMENTS);
    return reduce(self, args[0].index);
}

const Member object_pickling_members[] = {
    NATIVE(Object, __reduce_ex__),
    NATIVE(Object, __reduce__),
    NATIVE(Object, __getstate__),
    {0},
};
