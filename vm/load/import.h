/* Importing. */
#pragma once

#include "vm/core/value.h"

/* Imports a module by its full name, and gives that module rather than its top package. */
Value import_module(const char *name);
Value import_attribute(const char *module, const char *name);

/* What __import__ does. `globals` and `from_list` may be NONE. */
Value import_relative(Value name, Value globals, Value from_list, ptrdiff_t level);

/* `from module import name`, and `from module import *` into a namespace. */
Value import_from(Value module, Value name);
bool import_star(Value module, Value namespace);
