/* types.SimpleNamespace. */
#pragma once

#include "vm/core/type.h"

/* The namespace keeps the dict as its own. */
Value namespace_new(Value dict);
