/* pytok: source to tokens. */
#include "common/tool.h"
#include "tokenize/stream.h"
#include "tokenize/tokenize.h"

static bool exact_types;

static const Option options[] = {
    {.name = "text", .help = "print what `python -m tokenize` prints", .view = tokens_view_text},
    {'e', "exact", .help = "with --text, name each operator", .flag = &exact_types},
    {.name = "source", .help = "turn the tokens back into the file", .view = tokens_view_source},
    {0},
};

static const Tool pytok = {
    .name = "pytok",
    .summary = "Split Python source into tokens.",
    .example = "pytok --rows src | grep '\"COMMENT\".*TODO'",
    .stage = &tokenize_stage,
    .options = options,
    .rows = tokens_view_rows,
};

int main(int argc, char **argv) {
    Command command = tool_parse(&pytok, argc, argv);
    if (exact_types && command.view != tokens_view_text)
        options_refuse(pytok.name, "-e goes with --text");
    if (exact_types)
        command.view = tokens_view_exact_text;
    return tool_run(&command);
}
