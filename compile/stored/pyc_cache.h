/* pycomp --pyc: stamping a .pyc file with its source, and putting it where Python looks for it. */
#pragma once

#include "compile/compile.h"

/* Appends the file. Without a source that matches the code, its stamp matches no source. */
bool pyc_cache_render(Unit *unit, PycInvalidation invalidation, Buffer *out);

/* Replaces the file in the __pycache__ beside the source. */
bool pyc_cache_store(Unit *unit, PycInvalidation invalidation);
