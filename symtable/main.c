/* pysym: a syntax tree to symbol tables. */
#include "common/dot.h"
#include "common/tool.h"
#include "symtable/stream.h"

static const Option options[] = {
    {.name = "text", .help = "print a table for each scope", .view = symbols_view_text},
    {.name = "dot", .help = "draw the scopes; -o x.svg or x.png renders it", .view = symbols_view_dot},
    {0},
};

static const Tool pysym = {
    .name = "pysym",
    .summary = "Work out which scope each name of a Python program belongs to.",
    .example = "pysym --text counter.py",
    .stage = &symtable_stage,
    .options = options,
    .rows = symbols_view_rows,
};

int main(int argc, char **argv) {
    Command command = tool_parse(&pysym, argc, argv);
    if (command.view == symbols_view_dot)
        dot_render_pictures(&command);
    return tool_run(&command);
}
