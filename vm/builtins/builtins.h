/* The builtins module. */
#pragma once

#include "vm/core/native.h"

/* The originals of two builtins that the interpreter runs inline. */
extern Value builtin_length, builtin_list_append;

/* The module's functions, by the file that defines them. */
extern const Member console_functions[], evaluation_functions[], inspection_functions[];
