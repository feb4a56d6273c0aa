/* Functions, and the cells through which they share variables. */
#pragma once

#include "vm/load/code.h"

typedef struct {
    Object object;
    Value code, globals, builtins, name, qualname;
    Value closure, defaults, keyword_defaults, annotations, type_parameters, doc, module_name,
        dict;          /* or ABSENT */
    Value former_code; /* a list of what __code__ has been, which a frame may still be running */
} Function;

typedef struct {
    Object object;
    Value contents; /* ABSENT while unbound */
} Cell;

extern Type function_type, cell_type;

static inline bool is_function(Value value) {
    return is_exact(value, &function_type);
}
static inline CodeObject *function_code(const Function *function) {
    return AS(CodeObject, function->code);
}

Value function_new(Value code, Value globals);

/* Whether `closure` is a tuple with a cell for each of the code's free variables. */
bool function_closure_fits(Value code, Value closure);

Value cell_new_taking(Value contents);
