/* The inputs that a command line names, one after another, with directories expanded. */
#pragma once

#include "common/tool.h"

#include <fts.h>
#include <stdio.h>

/* Zero it, and set `command` and, for --files0-from, `list`. */
typedef struct {
    const Command *command;
    FILE *list;
    char *listed;
    size_t listed_size;
    int next_operand;
    bool started;
    FTS *tree;
} Walk;

/* The origin's path lasts until the next call. */
bool walk_next(Walk *walk, InputOrigin *origin);
void walk_close(Walk *walk);
