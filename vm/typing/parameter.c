/* Type parameters. The rules for substituting them are in the library's `typing`, which these call. */
#include "vm/typing/parameter.h"

#include "vm/runtime.h"
#include "vm/typing/typing.h"

typedef enum { INVARIANT, COVARIANT = 1, CONTRAVARIANT = 2, INFERRED_VARIANCE = 4 } Variance;

typedef struct {
    Object object;
    Value name;
    Deferred bound, constraints, fallback;
    Value dict;
    unsigned variance;
} TypeParameter;

Value deferred_get(Deferred *deferred, Value otherwise) {
    if (!deferred->value && deferred->thunk) {
        Value value = call_value(deferred->thunk, NO_ARGUMENTS);
        if (value == RAISED)
            return RAISED;
        replace_taking(&deferred->value, value);
    }
    return retain(deferred->value ? deferred->value : otherwise);
}

static TypeParameter *make(Type *type, Value name, unsigned variance, Value module) {
    TypeParameter *parameter = object_new(type);
    parameter->name = retain(name);
    parameter->variance = variance;
    parameter->dict = dict_new();
    dict_store_name(parameter->dict, NAME("__module__"), module);
    return parameter;
}

Value typing_type_var_new(Value name, Value bound_thunk, Value constraints_thunk) {
    TypeParameter *parameter = make(&type_var_type, name, INFERRED_VARIANCE, NAME("typing"));
    parameter->bound.thunk = retain(bound_thunk);
    parameter->constraints.thunk = retain(constraints_thunk);
    return value_of(parameter);
}

Value typing_param_spec_new(Value name) {
    return value_of(make(&param_spec_type, name, INFERRED_VARIANCE, NAME("typing")));
}

Value typing_type_var_tuple_new(Value name) {
    return value_of(make(&type_var_tuple_type, name, INFERRED_VARIANCE, NAME("typing")));
}

Value typing_set_default(Value parameter, Value default_thunk) {
    if (!is_exact(parameter, &type_var_type) && !is_exact(parameter, &param_spec_type) &&
        !is_exact(parameter, &type_var_tuple_type))
        return raise_error(&TypeError, "Expected a type param, got %R", parameter);
    replace_taking(&AS(TypeParameter, parameter)->fallback.thunk, retain(default_thunk));
    return retain(parameter);
}

/* What the library's function gives, or `otherwise` if there is no library. */
static Value ask_library(const char *function, const Arguments *call, Value otherwise) {
    Value result = typing_call(function, call);
    return result ? result : retain(otherwise);
}

/* `options` are bound, default, covariant, contravariant and infer_variance. */
static Value construct(Type *type, Value name, const Argument *options) {
    unsigned variance = options[2].truth * COVARIANT | options[3].truth * CONTRAVARIANT |
                        options[4].truth * INFERRED_VARIANCE;
    if ((variance & COVARIANT) && (variance & CONTRAVARIANT))
        return raise_error(&ValueError, "Bivariant types are not supported.");
    if (variance > INFERRED_VARIANCE)
        return raise_error(&ValueError, "Variance cannot be specified with infer_variance.");
    Value bound = options[0].value;
    bound = bound == NONE
                ? ABSENT
                : ask_library("_type_check", ARGUMENTS(bound, NAME("Bound must be a type.")), bound);
    if (bound == RAISED)
        return RAISED;
    OWNED Value module = typing_calling_module();
    TypeParameter *parameter = make(type, name, variance, module);
    parameter->bound.value = bound;
    parameter->fallback.value = options[1].value == value_of(&no_default) ? ABSENT : retain(options[1].value);
    return value_of(parameter);
}

#define OPTIONS                                                                                              \
    KEYWORD_OR(VALUE, "bound", NONE), KEYWORD_OR(VALUE, "default", ABSENT),                                  \
        KEYWORD_OR(TRUTH, "covariant", false), KEYWORD_OR(TRUTH, "contravariant", false),                    \
        KEYWORD_OR(TRUTH, "infer_variance", false)

CONSTRUCTOR(TypeVar, "typevar", NAMED(STR, "name"), REST("constraints"), OPTIONS) {
    size_t count = args[1].rest.count;
    if (count == 1)
        return raise_error(&TypeError, "A single constraint is not allowed");
    if (count && args[2].value != NONE)
        return raise_error(&TypeError, "Constraints cannot be combined with bound=...");
    Value parameter = construct(type, args[0].value, args + 2);
    if (parameter != RAISED)
        AS(TypeParameter, parameter)->constraints.value = tuple_from_values(args[1].rest.values, count);
    return parameter;
}

CONSTRUCTOR(ParamSpec, "paramspec", NAMED(STR, "name"), OPTIONS) {
    return construct(type, args[0].value, args + 1);
}

CONSTRUCTOR(TypeVarTuple, "typevartuple", NAMED(STR, "name"), KEYWORD_OR(VALUE, "default", ABSENT)) {
    return construct(type, args[0].value,
                     (Argument[]){{NONE}, args[1], {.truth = false}, {.truth = false}, {.truth = true}});
}

static Value repr(Value self) {
    const TypeParameter *parameter = AS(TypeParameter, self);
    static const char *const signs[] = {
        [INVARIANT] = "~", [COVARIANT] = "+", [CONTRAVARIANT] = "-", [INFERRED_VARIANCE] = ""};
    return str_from_format("%s%S", signs[parameter->variance], parameter->name);
}

static Value join(Value left, Value right) {
    return ask_library("_make_union", ARGUMENTS(left, right), NOT_IMPLEMENTED);
}

static Value get_bound(Value self) {
    return deferred_get(&AS(TypeParameter, self)->bound, NONE);
}

static Value get_constraints(Value self) {
    return deferred_get(&AS(TypeParameter, self)->constraints, value_of(&empty_tuple));
}

static Value get_default(Value self) {
    return deferred_get(&AS(TypeParameter, self)->fallback, value_of(&no_default));
}

static Value get_covariant(Value self) {
    return bool_from(AS(TypeParameter, self)->variance == COVARIANT);
}

static Value get_contravariant(Value self) {
    return bool_from(AS(TypeParameter, self)->variance == CONTRAVARIANT);
}

static Value get_infer_variance(Value self) {
    return bool_from(AS(TypeParameter, self)->variance == INFERRED_VARIANCE);
}

METHOD(TypeParameter, has_default) {
    return bool_from(self->fallback.value || self->fallback.thunk);
}

METHOD(TypeParameter, __reduce__) {
    return retain(self->name);
}

VALUE_METHOD(TypeParameter, __mro_entries__, POSITIONAL(VALUE, "bases")) {
    return raise_error(&TypeError, "Cannot subclass an instance of %s", type_short_name(type_of(self)));
}

static const Member common_members[] = {
    FIELD("__name__", TypeParameter, name), COMPUTED("__default__", get_default, NULL),
    NATIVE(TypeParameter, has_default),     NATIVE(TypeParameter, __reduce__),
    NATIVE(TypeParameter, __mro_entries__), {0},
};

static const Member variance_members[] = {
    MORE_MEMBERS(common_members),
    COMPUTED("__bound__", get_bound, NULL),
    COMPUTED("__covariant__", get_covariant, NULL),
    COMPUTED("__contravariant__", get_contravariant, NULL),
    COMPUTED("__infer_variance__", get_infer_variance, NULL),
    {0},
};

#define PARAMETER_LAYOUT                                                                                     \
    .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(TypeParameter),                                           \
    .attributes_offset = offsetof(TypeParameter, dict), .references = REFERENCES(TypeParameter, name, dict)

VALUE_METHOD(TypeVar, __typing_subst__, POSITIONAL(VALUE, "arg")) {
    return ask_library("_typevar_subst", ARGUMENTS(self, args[0].value), args[0].value);
}

/* Adds the default if the values stop just before this parameter. */
VALUE_METHOD(TypeVar, __typing_prepare_subst__, POSITIONAL(VALUE, "alias"), POSITIONAL(VALUE, "args")) {
    OWNED Value parameters = attribute_get(args[0].value, NAME("__parameters__"));
    OWNED Value position =
        parameters == RAISED ? RAISED : call_method(parameters, NAME("index"), ARGUMENTS(self));
    ptrdiff_t count = position == RAISED ? -1 : value_length(args[1].value);
    if (count < 0 || small_int_value(position) < count)
        return count < 0 ? RAISED : retain(args[1].value);
    OWNED Value fallback = get_default(self);
    if (small_int_value(position) > count || fallback == value_of(&no_default))
        return raise_error(&TypeError, "Too few arguments for %S; actual %zd, expected at least %zd",
                           args[0].value, count, small_int_value(position) + 1);
    OWNED Value added = TUPLE_TAKING(retain(fallback));
    return added == RAISED ? RAISED : operate(NUMBER_ADD, args[1].value, added);
}

static const Member type_var_members[] = {
    MORE_MEMBERS(variance_members),
    COMPUTED("__constraints__", get_constraints, NULL),
    NATIVE(TypeVar, __typing_subst__),
    NATIVE(TypeVar, __typing_prepare_subst__),
    {0},
};

BUILTIN_TYPE(type_var_type, "typing.TypeVar", PARAMETER_LAYOUT, .members = type_var_members,
             .slots = {.construct = TypeVar_construct, .repr = repr, .binary[NUMBER_OR] = join});

/* `P.args` or `P.kwargs`. */
typedef struct {
    Object object;
    Value origin;
} Component;

static Value component_new(Type *type, Value origin) {
    Component *component = object_new(type);
    component->origin = retain(origin);
    return value_of(component);
}

CONSTRUCTOR(Component, "paramspecargs", NAMED(VALUE, "origin")) {
    return component_new(type, args[0].value);
}

static Value component_repr(Value self) {
    Value origin = AS(Component, self)->origin;
    const char *part = is_exact(self, &param_spec_args_type) ? "args" : "kwargs";
    return is_exact(origin, &param_spec_type)
               ? str_from_format("%S.%s", AS(TypeParameter, origin)->name, part)
               : str_from_format("%R.%s", origin, part);
}

static Value component_compare(Value self, Value other, Relation relation) {
    if (type_of(self) != type_of(other) || (relation != RELATION_EQ && relation != RELATION_NE))
        return NOT_IMPLEMENTED;
    return compare(AS(Component, self)->origin, AS(Component, other)->origin, relation);
}

static const Member component_members[] = {
    FIELD("__origin__", Component, origin), NATIVE(TypeParameter, __mro_entries__), {0}};

#define COMPONENT_TYPE(variable, name)                                                                       \
    BUILTIN_TYPE(                                                                                            \
        variable, name, .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Component),                           \
        .references = REFERENCES(Component, origin, origin), .members = component_members,                   \
        .slots = {.construct = Component_construct, .repr = component_repr, .compare = component_compare})

COMPONENT_TYPE(param_spec_args_type, "typing.ParamSpecArgs");
COMPONENT_TYPE(param_spec_kwargs_type, "typing.ParamSpecKwargs");

static Value get_args(Value self) {
    return component_new(&param_spec_args_type, self);
}

static Value get_kwargs(Value self) {
    return component_new(&param_spec_kwargs_type, self);
}

VALUE_METHOD(ParamSpec, __typing_subst__, POSITIONAL(VALUE, "arg")) {
    return ask_library("_paramspec_subst", ARGUMENTS(self, args[0].value), args[0].value);
}

VALUE_METHOD(ParamSpec, __typing_prepare_subst__, POSITIONAL(VALUE, "alias"), POSITIONAL(VALUE, "args")) {
    return ask_library("_paramspec_prepare_subst", ARGUMENTS(self, args[0].value, args[1].value),
                       args[1].value);
}

static const Member param_spec_members[] = {
    MORE_MEMBERS(variance_members),
    COMPUTED("args", get_args, NULL),
    COMPUTED("kwargs", get_kwargs, NULL),
    NATIVE(ParamSpec, __typing_subst__),
    NATIVE(ParamSpec, __typing_prepare_subst__),
    {0},
};

BUILTIN_TYPE(param_spec_type, "typing.ParamSpec", PARAMETER_LAYOUT, .members = param_spec_members,
             .slots = {.construct = ParamSpec_construct, .repr = repr, .binary[NUMBER_OR] = join});

static Value iterate_unpacked(Value self) {
    OWNED Value alone = TUPLE_OF(self);
    OWNED Value unpacked = typing_unpack_variadics(alone);
    return unpacked == RAISED ? RAISED : iter_open(unpacked);
}

VALUE_METHOD(TypeVarTuple, __typing_subst__, POSITIONAL(VALUE, "arg")) {
    return raise_error(&TypeError, "Substitution of bare TypeVarTuple is not supported");
}

VALUE_METHOD(TypeVarTuple, __typing_prepare_subst__, POSITIONAL(VALUE, "alias"), POSITIONAL(VALUE, "args")) {
    return ask_library("_typevartuple_prepare_subst", ARGUMENTS(self, args[0].value, args[1].value),
                       args[1].value);
}

static const Member type_var_tuple_members[] = {
    MORE_MEMBERS(common_members),
    NATIVE(TypeVarTuple, __typing_subst__),
    NATIVE(TypeVarTuple, __typing_prepare_subst__),
    {0},
};

BUILTIN_TYPE(type_var_tuple_type, "typing.TypeVarTuple", PARAMETER_LAYOUT, .members = type_var_tuple_members,
             .slots = {.construct = TypeVarTuple_construct, .repr = repr, .iter = iterate_unpacked});
