/* The builtins module. */
#pragma once

#include "common/stage.h"
#include "vm/core/native.h"

/* The originals of two builtins that the interpreter runs inline. */
extern Value builtin_length, builtin_list_append;

/* The module's functions, by the file that defines them. */
extern const Member console_functions[], evaluation_functions[], inspection_functions[];

/* Runs the front stages for a function whose first three arguments are those of compile(). */
bool evaluation_run_stages(Unit *unit, const char *function, Value source, Value filename, Value mode,
                           const Stage *target);
