/* The parts of an exception's report, which the report of an unraisable exception shares. None of them
 * raises. */
#pragma once

#include "vm/core/type.h"
#include "vm/errors/style.h"

/* Appends what `convert` makes of a value, or `fallback` if that fails. */
void display_append_converted(Buffer *out, UnarySlot convert, Value value, const char *fallback);

/* Appends the name of an exception's class, with its module unless that is builtins or __main__. */
void display_append_class(Buffer *out, Type *class);

/* Appends a traceback's entries, as far as sys.tracebacklimit allows. */
void display_append_traceback(Buffer *out, Value traceback, const Style *style);

/* Writes to sys.stderr, or to the process's standard error if that fails. */
void display_write(Text text);
