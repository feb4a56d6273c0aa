/* One input of a tool, taken a unit at a time: source, a stream or a .pyc file. */
#pragma once

#include "common/stage.h"

typedef enum { FORMAT_DETECT, FORMAT_SOURCE, FORMAT_STREAM, FORMAT_PYC } InputFormat;

/* By the extension; FORMAT_DETECT if that says nothing. */
InputFormat input_format_of_path(const char *path);

/* With neither `path` nor `text`, or with the path "-", it is standard input. */
typedef struct {
    const char *path;
    const char *text; /* the argument of -c */
    const char *name; /* optional: replaces the path, "<string>" or "<stdin>" */
    InputFormat format;
} InputOrigin;

typedef struct Input Input;

/* Never fails: an input that cannot be read yields one unit whose error is an OSError or a subclass. */
Input *input_open(InputOrigin origin);
void input_close(Input *input);

/* Resets `unit`, fills it with the next file or document, and brings it up to `target`. If that fails,
 * unit->error is set and the next unit can still be read. The unit owns all that it points to. Returns false
 * at the end of the input. */
bool input_next(Input *input, const Stage *target, Unit *unit);
