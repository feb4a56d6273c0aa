/* TypeVar, ParamSpec and TypeVarTuple, and what the rest of the _typing module shares with them. */
#pragma once

#include "vm/core/type.h"

/* A value that is computed when it is first asked for, so that it can name what is defined later. */
typedef struct {
    Value value, thunk; /* both are ABSENT if there is none */
} Deferred;

/* The value, or `otherwise` if there is none. */
Value deferred_get(Deferred *deferred, Value otherwise);

extern Type type_var_type, param_spec_type, type_var_tuple_type, param_spec_args_type, param_spec_kwargs_type;
extern Object no_default;

/* Calls a function of the library's `typing`. ABSENT if there is no library. */
Value typing_call(const char *function, const Arguments *call);

/* A tuple of type parameters with each TypeVarTuple unpacked, as `Generic[*Ts]` has it. */
Value typing_unpack_variadics(Value parameters);

/* The `__name__` of the calling code's module, or None. */
Value typing_calling_module(void);
