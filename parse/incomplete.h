/* For a prompt: whether to ask for another line. */
#pragma once

#include "common/unit.h"

/* Whether the unit's source fails only for ending too soon. It tokenizes unit->raw_source, and leaves the
 * unit fit for nothing but to be freed or reset. With `keeps_blocks_open`, an indented block goes on until
 * its last line has a line end. */
bool parse_is_incomplete(Unit *unit, bool keeps_blocks_open);
