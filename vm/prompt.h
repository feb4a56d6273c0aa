/* The interactive prompt, with line editing and history on a terminal. */
#pragma once

#include "vm/core/value.h"

/* Reads lines until they make a statement, and gives its code; or EXHAUSTED at the end of the input. */
Value prompt_read_statement(void);
