/* "Did you mean": the name that a misspelt one was probably meant to be. */
#pragma once

#include "vm/core/value.h"

/* The nearest of the candidates that are strs, borrowed; or ABSENT if none is near enough. */
Value suggestion_nearest(Value name, const Value *candidates, size_t count);

/* What to add to the message of a NameError, AttributeError or ImportError, or ABSENT. It never raises. */
Value suggestion_for_exception(Value exception);
