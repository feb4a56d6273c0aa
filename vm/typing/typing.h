/* What type parameters and `type` statements make at run time. Thunks are functions that give the value. */
#pragma once

#include "vm/core/type.h"

Value typing_type_var_new(Value name, Value bound_thunk, Value constraints_thunk); /* thunks may be ABSENT */
Value typing_param_spec_new(Value name);
Value typing_type_var_tuple_new(Value name);
Value typing_set_default(Value parameter, Value default_thunk); /* gives the parameter */
Value typing_subscript_generic(Value parameters);
Value typing_alias_new(Value name_parameters_and_thunk);

Value generic_alias_new(Value origin, Value arguments);

/* `int | str` */
typedef struct {
    Object object;
    Value arguments, parameters; /* tuples; the second is ABSENT until it is asked for */
} Union;

/* `list[int]` */
typedef struct {
    Object object;
    Value origin, arguments, parameters; /* as in a Union */
    bool starred;
} GenericAlias;

extern Type union_type, generic_alias_type, generic_type, type_alias_type;

/* The `|` slot of whatever may be part of a union. */
Value union_join(Value left, Value right);
