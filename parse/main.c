/* pyparse: tokens to a syntax tree. */
#include "common/dot.h"
#include "common/tool.h"
#include "parse/stream.h"
#include "parse/unparse.h"

enum { UNSET = -1, DEFAULT_INDENT = 3, MAX_INDENT = 100 };

static DumpStyle dump_style = {.indent = UNSET};
static int mode;
static bool type_comments;

static bool view_dump(Unit *unit, Writer *writer) {
    tree_dump(&writer->out, unit->tree, dump_style);
    buffer_append_byte(&writer->out, '\n');
    return true;
}

static bool view_source(Unit *unit, Writer *writer) {
    unparse_tree(&writer->out, unit->tree);
    buffer_append_byte(&writer->out, '\n');
    return true;
}

static const Option options[] = {
    {.name = "dump", .help = "print what ast.dump gives", .view = view_dump},
    {'a', "include-attributes", .help = "with --dump, show positions", .flag = &dump_style.shows_positions},
    {'i', "indent", "N", "with --dump, indent by N spaces (default: 3)", .number = &dump_style.indent},
    {.name = "unparse", .help = "turn the tree back into source", .view = view_source},
    {.name = "dot", .help = "draw the tree; -o x.svg or x.png renders it", .view = tree_view_dot},
    {'m', "mode", "exec|eval|single", "parse a module, expression or statement", .choice = &mode},
    {.name = "type-comments", .help = "keep `# type:` comments", .flag = &type_comments},
    {0},
};

static const Tool pyparse = {
    .name = "pyparse",
    .summary = "Parse Python into a syntax tree.",
    .example = "pyparse --dump -c 'x = 1 + 2'",
    .stage = &parse_stage,
    .options = options,
    .rows = tree_view_rows,
};

int main(int argc, char **argv) {
    Command command = tool_parse(&pyparse, argc, argv);
    if (command.view != view_dump && (dump_style.shows_positions || dump_style.indent != UNSET))
        options_refuse(pyparse.name, "-a and -i go with --dump");
    if (dump_style.indent > MAX_INDENT)
        options_refuse(pyparse.name, "-i takes at most %d", MAX_INDENT);
    if (dump_style.indent == UNSET)
        dump_style.indent = DEFAULT_INDENT;
    command.unit_options.mode = mode;
    command.unit_options.type_comments = type_comments;
    if (command.view == tree_view_dot)
        dot_render_pictures(&command);
    return tool_run(&command);
}
