/* A saved trace of pyvm's, for the explorer to replay. */
#pragma once

#include "common/writer.h"

/* Writes each step of the file, which is YAML or JSON, as an item of a list, or fails the unit. */
bool trace_copy(Writer *writer, Unit *unit, const char *path);
