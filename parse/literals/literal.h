/* The values of numbers and strings. The tokenizer has checked their outer form. */
#pragma once

#include "parse/grammar/parser.h"

/* The value of the NUMBER at the cursor. */
const Constant *literal_number(Parser *parser);

/* Adjacent strings of any kind. */
Rule literal_strings;

typedef struct {
    bool is_raw, is_bytes;
} StringStyle;

/* The first escape sequence that has no meaning, or that has none as it is written. */
typedef struct {
    const char *unknown; /* the byte after its backslash, or NULL */
    const char *error;   /* NULL if the text could be decoded */
} EscapeFaults;

/* What the text between a string's quotes stands for. The result may be that text itself. */
Text literal_decode(Arena *arena, Text body, StringStyle style, EscapeFaults *faults);
