/* Places in a source file, and the errors and warnings that point at them. */
#pragma once

#include "common/text.h"

/* Stands for Python's None in a Span. SyntaxError itself uses 0 and -1. */
enum { NO_POSITION = INT32_MIN };

/* Lines count from 1. Columns count as CPython counts them at the stage that made the span. */
typedef struct {
    int32_t line, column, end_line, end_column;
} Span;

#define NO_SPAN ((Span){NO_POSITION, NO_POSITION, NO_POSITION, NO_POSITION})
/* The place of a SyntaxError whose numbers are all None. NO_SPAN is for errors that have no such numbers. */
#define SPAN_OF_NONES ((Span){NO_POSITION, NO_POSITION, NO_POSITION, 0})

/* The type of an error in a stream's own text, whose line is the stream's. */
#define STREAM_ERROR "StreamError"

typedef struct {
    const char *type; /* a Python exception or warning class, such as "SyntaxError" */
    Text message;
    Span at; /* SyntaxError's lineno, offset, end_lineno and end_offset */
} Diagnostic;
