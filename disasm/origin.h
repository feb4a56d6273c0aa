/* Where a unit's code came from: its source, and the header of its .pyc file. */
#pragma once

#include "compile/compile.h"

typedef LIST(Text) LineList;

/* The decoded source, padded as a unit's raw_source is. For a stream or .pyc file it is read from the file
 * that is named there, and its bytes are NULL if that is gone. */
Text origin_source(Unit *unit);

/* Without their ends. */
LineList origin_split_lines(Arena *arena, Text source);

/* Comment lines with the version, the invalidation mode and whether the file is stale. */
void origin_write_header(Unit *unit, Buffer *out);
