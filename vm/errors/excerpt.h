/* Source as tracebacks and warnings quote it. */
#pragma once

#include "common/diagnostic.h"
#include "vm/core/value.h"
#include "vm/errors/style.h"

/* The text of a source file as a str, with "\n" for every line end; or ABSENT. It never raises. */
Value excerpt_read_source(Value filename);

/* A line without the white space around it, or nothing if the source has no such line. */
Text excerpt_line(Text source, int32_t line);

/* Appends the lines of a span, indented, with marks beneath the part that failed. */
void excerpt_append(Buffer *out, Text source, Span span, const Style *style);
