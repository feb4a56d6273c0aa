/* Diagnostics as a person reads them: place, class and message, then the source line and a caret range. */
#pragma once

#include "common/unit.h"

/* Appends the unit's warnings, and its error unless an earlier tool has reported it. */
void report_unit(Buffer *out, const Unit *unit, bool color);

/* The same, to standard error. */
void report_print(const Unit *unit, bool color);
