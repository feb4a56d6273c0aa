/* The tokenizer for source that arrives a few lines at a time. */
#pragma once

#include "tokenize/tokenize.h"

enum { MAX_SOURCE_SIZE = 256 << 20 };
enum { MAX_INDENTS = 100 }; /* as in CPython */

/* Measured twice, with tabs of eight and of one: indentation must mean the same both ways. */
typedef struct {
    int32_t wide, narrow;
} Indentation;

/* All that the lexer carries from one line to the next, outside a string. A zeroed one starts a file. */
typedef struct {
    int32_t lines_done;
    int32_t level; /* open brackets */
    int32_t indent_count;
    Indentation indents[MAX_INDENTS];
} LinePlace;

typedef enum {
    LINES_DONE,       /* the place has moved past them */
    LINES_UNFINISHED, /* they end in a string or after a backslash: give them again, with more */
    LINES_FAILED,     /* the unit has the `tokenize` module's error */
} LinesResult;

/* Fills the list from its text, which is whole lines that start at `place`. Whatever the result, the tokens
 * that it has made are final. */
LinesResult lines_tokenize(Unit *unit, TokenList *list, LinePlace *place, bool are_last);
