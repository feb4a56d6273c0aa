/* The command that the five front tools share: options, inputs, batches, output and exit status.
 *
 *     int main(int argc, char **argv) {
 *         Command command = tool_parse(&pytok, argc, argv);
 *         return tool_run(&command);
 *     }
 */
#pragma once

#include "common/input.h"
#include "common/options.h"

typedef struct {
    const char *name;
    const char *summary; /* one sentence */
    const char *example; /* one shell line */
    const Stage *stage;
    const Option *options;
    View *view; /* the default; NULL for the stage's stream */
    View *rows; /* for --rows */
} Tool;

/* What the command line asks for. A tool may change it between tool_parse and tool_run. */
typedef struct {
    const Tool *tool;
    View *view; /* NULL for the stage's stream, which is the only view that shows error documents */
    UnitOptions unit_options;
    /* If set, the whole output is held back and passed here to be rewritten. False means exit status 2. */
    bool (*finish)(Buffer *output);

    char **operands;
    int operand_count;
    const char *code;       /* -c */
    const char *files_from; /* --files0-from */
    const char *stdin_name;
    const char *const *excluded; /* ends with NULL */
    InputFormat format;
    const char *output; /* -o */
    int jobs;           /* with 1, units reach the view in order; 0 means all cores */
    bool json, quiet;
    bool color_output, color_errors;
} Command;

Command tool_parse(const Tool *tool, int argc, char **argv);

/* Returns the exit status. */
int tool_run(const Command *command);
