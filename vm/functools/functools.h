/* The types of the _functools module. */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

extern Type partial_type, lru_cache_type;

/* Appends `args` and then `key=value` for each item of `keywords`, as in a call. A comma comes first unless
 * `out` ends in "(". */
bool functools_append_arguments(Buffer *out, Value args, Value keywords);
