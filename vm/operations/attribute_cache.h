/* Chooses the operation that reads or writes an attribute for objects of one shape. */
#pragma once

#include "vm/translate/step.h"

/* Turns an attribute step into the operation for `shape`, and fills in its cache. */
void attribute_cache_prepare_load(Step *step, Shape *shape);
void attribute_cache_prepare_store(Step *step, Shape *shape);
