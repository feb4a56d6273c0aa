/* Where a unit's code came from: its source, and the header of its .pyc file. */
#pragma once

#include "compile/compile.h"

typedef LIST(Text) LineList;

/* The source's lines without their ends. For a stream or .pyc file they are read from the file that it names,
 * and there are none if that is gone. */
LineList origin_lines(Unit *unit);

/* Comment lines with the version, the invalidation mode and whether the file is stale. */
void origin_write_header(Unit *unit, Buffer *out);
