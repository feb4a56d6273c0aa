/* Short descriptions of values that never run the program's own code. */
#pragma once

#include "common/text.h"
#include "vm/core/value.h"

/* Builtin data looks as repr shows it, cut short where it is long. */
void glance_append(Buffer *out, Value value);
