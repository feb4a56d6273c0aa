/* The _typing module, with Generic, NoDefault and the aliases that `type` statements make.
 *
 * Generic does its work through the library's `typing`. Without a library, generic classes can still be
 * defined, subscripted and instantiated; their arguments are then not checked. */
#include "vm/typing/typing.h"

#include "vm/classes/class.h"
#include "vm/classes/descriptor.h"
#include "vm/interpreter/interpreter.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/runtime.h"
#include "vm/typing/parameter.h"

static Value find_in_library(const char *name) {
    Value found = import_attribute("typing", name);
    return found == RAISED && error_catch(&ModuleNotFoundError) ? ABSENT : found;
}

Value typing_call(const char *function, const Arguments *call) {
    OWNED Value found = find_in_library(function);
    return found && found != RAISED ? call_value(found, call) : found;
}

Value typing_calling_module(void) {
    Value name = vm.frame ? dict_lookup_name(frame_function(vm.frame)->globals, NAME("__name__")) : ABSENT;
    return name ? retain(name) : NONE;
}

Value typing_unpack_variadics(Value parameters) {
    OWNED Value unpacked = list_from_iterable(parameters);
    for (ptrdiff_t i = 0; unpacked != RAISED && i < AS(List, unpacked)->length; i++) {
        Value *parameter = &AS(List, unpacked)->items[i];
        OWNED Value unpack = is_exact(*parameter, &type_var_tuple_type) ? find_in_library("Unpack") : ABSENT;
        Value item = unpack && unpack != RAISED ? item_get(unpack, *parameter) : unpack;
        if (item == RAISED)
            return RAISED;
        if (item)
            replace_taking(parameter, item);
    }
    return unpacked == RAISED ? RAISED : tuple_from_iterable(unpacked);
}

extern Type no_default_type;

Object no_default = {.references = IMMORTAL, .shape = &no_default_type.shape};

static Value no_default_construct(Value type MAYBE_UNUSED, const Arguments *call) {
    return call->count || call->keywords ? raise_error(&TypeError, "NoDefaultType takes no arguments")
                                         : retain_object(&no_default);
}

static Value no_default_repr(Value self MAYBE_UNUSED) {
    return str_from_string("typing.NoDefault");
}

VALUE_METHOD(NoDefault, __reduce__) {
    return str_from_string("NoDefault");
}

static const Member no_default_members[] = {NATIVE(NoDefault, __reduce__), {0}};

BUILTIN_TYPE(no_default_type, "NoDefaultType", .doc = "The type of NoDefault.", .members = no_default_members,
             .slots = {.construct = no_default_construct, .repr = no_default_repr});

/* Calls a function of the library as if it were a class method. */
static Value delegate(const char *function, Value class, const Arguments *call) {
    OWNED Value found = find_in_library(function);
    return found && found != RAISED ? call_with_self(found, class, call) : found;
}

UNBOUND_NATIVE(Generic, __class_getitem__, NATIVE_CLASS_METHOD) {
    Value alias = delegate("_generic_class_getitem", self, call);
    if (alias)
        return alias;
    return native_check_count("__class_getitem__", call->count, 1, 1)
               ? generic_alias_new(self, call->values[0])
               : RAISED;
}

UNBOUND_NATIVE(Generic, __init_subclass__, NATIVE_CLASS_METHOD) {
    Value result = delegate("_generic_init_subclass", self, call);
    if (result)
        return result;
    OWNED Value parameters = attribute_get(self, NAME("__type_params__"));
    if (parameters == RAISED || !attribute_set(self, NAME("__parameters__"), parameters))
        return RAISED;
    OWNED Value super = call_value(value_of(&super_type), ARGUMENTS(value_of(&generic_type), self));
    return super == RAISED ? RAISED : call_method(super, NAME("__init_subclass__"), call);
}

static const Member generic_members[] = {
    NATIVE(Generic, __class_getitem__), NATIVE(Generic, __init_subclass__), {0}};

BUILTIN_TYPE(generic_type, "typing.Generic", .flags = TYPE_SUBCLASSABLE, .members = generic_members,
             .doc = "Abstract base class for generic types.", .slots = {.construct = object_construct});

Value typing_subscript_generic(Value parameters) {
    OWNED Value unpacked = typing_unpack_variadics(parameters);
    Value alias = unpacked == RAISED
                      ? RAISED
                      : typing_call("_GenericAlias", ARGUMENTS(value_of(&generic_type), unpacked));
    return alias ? alias : generic_alias_new(value_of(&generic_type), unpacked);
}

typedef struct {
    Object object;
    Value name, parameters;
    Deferred meaning;
    Value module;
} TypeAlias;

static TypeAlias *alias_new(Value name, Value parameters) {
    TypeAlias *alias = object_new(&type_alias_type);
    alias->name = retain(name);
    alias->parameters = retain(is_tuple(parameters) ? parameters : value_of(&empty_tuple));
    alias->module = typing_calling_module();
    return alias;
}

Value typing_alias_new(Value name_parameters_and_thunk) {
    if (!is_tuple(name_parameters_and_thunk) || tuple_length(name_parameters_and_thunk) != 3)
        return raise_error(&TypeError, "a type alias is made from a tuple of 3 items");
    const Value *parts = tuple_items(name_parameters_and_thunk);
    TypeAlias *alias = alias_new(parts[0], parts[1]);
    alias->meaning.thunk = retain(parts[2]);
    return value_of(alias);
}

CONSTRUCTOR(TypeAlias, "typealias", NAMED(STR, "name"), NAMED(VALUE, "value"),
            KEYWORD_OR(VALUE, "type_params", ABSENT)) {
    if (args[2].value && !is_tuple(args[2].value))
        return raise_error(&TypeError, "type_params must be a tuple");
    TypeAlias *alias = alias_new(args[0].value, args[2].value);
    alias->meaning.value = retain(args[1].value);
    return value_of(alias);
}

static Value alias_name(Value self) {
    return retain(AS(TypeAlias, self)->name);
}

static Value alias_get_value(Value self) {
    return deferred_get(&AS(TypeAlias, self)->meaning, NONE);
}

static Value alias_get_type_parameters(Value self) {
    return retain(AS(TypeAlias, self)->parameters);
}

static Value alias_get_parameters(Value self) {
    return typing_unpack_variadics(AS(TypeAlias, self)->parameters);
}

static Value alias_get_module(Value self) {
    return retain(AS(TypeAlias, self)->module);
}

static Value alias_subscript(Value self, Value key) {
    if (!tuple_length(AS(TypeAlias, self)->parameters))
        return raise_error(&TypeError, "Only generic type aliases are subscriptable");
    return generic_alias_new(self, key);
}

VALUE_METHOD(TypeAlias, __reduce__) {
    return alias_name(self);
}

static const Member alias_members[] = {
    FIELD("__name__", TypeAlias, name),
    COMPUTED("__value__", alias_get_value, NULL),
    COMPUTED("__type_params__", alias_get_type_parameters, NULL),
    COMPUTED("__parameters__", alias_get_parameters, NULL),
    COMPUTED("__module__", alias_get_module, NULL),
    NATIVE(TypeAlias, __reduce__),
    {0},
};

BUILTIN_TYPE(type_alias_type, "typing.TypeAliasType", .size = sizeof(TypeAlias),
             .references = REFERENCES(TypeAlias, name, module), .members = alias_members,
             .slots = {.construct = TypeAlias_construct,
                       .repr = alias_name,
                       .get_item = alias_subscript,
                       .binary[NUMBER_OR] = union_join});

FUNCTION(typing, _idfunc, POSITIONAL(VALUE, "x")) {
    return retain(args[0].value);
}

static bool initialize(Value module) {
    module_add_taking(module, "NoDefault", retain_object(&no_default));
    return true;
}

static const Member members[] = {
    NATIVE(typing, _idfunc),
    TYPE_MEMBER("TypeVar", type_var_type),
    TYPE_MEMBER("TypeVarTuple", type_var_tuple_type),
    TYPE_MEMBER("ParamSpec", param_spec_type),
    TYPE_MEMBER("ParamSpecArgs", param_spec_args_type),
    TYPE_MEMBER("ParamSpecKwargs", param_spec_kwargs_type),
    TYPE_MEMBER("TypeAliasType", type_alias_type),
    TYPE_MEMBER("Generic", generic_type),
    {0},
};

NATIVE_MODULE(_typing, members, initialize);
