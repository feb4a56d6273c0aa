/* What generic aliases and unions share: finding their type parameters, replacing them, and showing types. */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

/* The type parameters that occur in a tuple of arguments, each once. `*cache` keeps the result. */
Value substitution_parameters(Value arguments, Value *cache);

/* The arguments of `generic[key]`. */
Value substitution_apply(Value generic, Value arguments, Value *parameters, Value key);

/* Appends an argument as it is written: `int` rather than `<class 'int'>`. */
bool substitution_append_argument(Buffer *out, Value argument);
