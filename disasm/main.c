/* pydis: code to text, data, graphs and pages. */
#include "common/dot.h"
#include "disasm/disasm.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { COMPARED_INPUTS = 2, DEFAULT_COLUMNS = 160 };

static ViewOptions view;
static const char *trace;
static atomic_bool any_unit, any_selected;
static Statistics *statistics;
static Diff *diff;
static const char *compared_functions[COMPARED_INPUTS];

static bool show_text(Unit *unit, Writer *writer) {
    disasm_write_text(unit, &view, &writer->out);
    return true;
}

static bool show_rows(Unit *unit, Writer *writer) {
    disasm_write_rows(unit, &view, writer);
    return true;
}

static bool show_document(Unit *unit, Writer *writer) {
    disasm_write_document(unit, &view, writer);
    return true;
}

static bool show_graph(Unit *unit, Writer *writer) {
    disasm_write_graph(unit, &view, &writer->out);
    return true;
}

static bool show_page(Unit *unit, Writer *writer) {
    static int pages;
    if (++pages > 1)
        return unit_fail(unit, "ValueError", NO_SPAN, "--html shows one module, and this is another");
    return disasm_write_html(unit, &view, trace, &writer->out);
}

static bool count_opcodes(Unit *unit, Writer *writer) {
    (void)writer;
    statistics_add(statistics, unit, &view);
    return true;
}

static bool finish_statistics(Buffer *output) {
    statistics_finish(statistics, output);
    return true;
}

static bool compare(Unit *unit, Writer *writer) {
    (void)writer;
    static int seen;
    const char *function = seen < COMPARED_INPUTS ? compared_functions[seen++] : NULL;
    return diff_add(diff, unit, function ? function : view.function);
}

static bool finish_diff(Buffer *output) {
    struct winsize terminal;
    bool has_size = ioctl(STDOUT_FILENO, TIOCGWINSZ, &terminal) == 0 && terminal.ws_col;
    diff_finish(diff, has_size ? terminal.ws_col : DEFAULT_COLUMNS, view.color, output);
    return true;
}

static const Option options[] = {
    {'O', "show-offsets", .help = "show each instruction's offset", .flag = &view.offsets},
    {'C', "show-caches", .help = "show the inline caches", .flag = &view.caches},
    {'P', "show-positions", .help = "show lines and columns", .flag = &view.positions},
    {'H', "with-filename", .help = "head each listing with its file", .flag = &view.file_name},
    {.name = "source", .help = "quote each line before its instructions", .flag = &view.source},
    {0, "function", "NAME", "show only the functions of that name", .text = &view.function},
    {.name = "yaml", .help = "write the instructions as YAML", .view = show_document},
    {.name = "stats", .help = "count the opcodes", .view = count_opcodes},
    {.name = "diff", .help = "compare two inputs, each FILE or FILE:FUNCTION", .view = compare},
    {.name = "cfg", .help = "draw the control flow; -o x.svg or x.png renders it", .view = show_graph},
    {.name = "html", .help = "write a page that shows every stage", .view = show_page},
    {0, "trace", "FILE", "with --html, replay a trace that pyvm saved", .text = &trace},
    {0},
};

static void prepare_diff(Command *command) {
    if (command->operand_count != COMPARED_INPUTS)
        options_refuse(command->tool->name, "--diff takes two inputs, each FILE or FILE:FUNCTION");
    for (int i = 0; i < COMPARED_INPUTS; i++) {
        char *colon = strrchr(command->operands[i], ':');
        if (colon && access(command->operands[i], F_OK) != 0) {
            *colon = '\0';
            compared_functions[i] = colon + 1;
        }
    }
    diff = diff_new();
    command->finish = finish_diff;
    command->jobs = 1;
}

/* With --function, a file that has no such function shows nothing. It is a failure only if none has. */
static View *selective_view;
static bool (*selective_finish)(Buffer *output);

static bool show_if_selected(Unit *unit, Writer *writer) {
    any_unit = true;
    if (!disasm_selects_any(unit, &view))
        return true;
    any_selected = true;
    return selective_view(unit, writer);
}

static bool finish_selection(Buffer *output) {
    if (any_unit && !any_selected) {
        fprintf(stderr, "pydis: there is no function named %s\n", view.function);
        exit(EXIT_FAILURE);
    }
    return !selective_finish || selective_finish(output);
}

static void prepare_selection(Command *command) {
    selective_view = command->view;
    selective_finish = command->finish;
    command->view = show_if_selected;
    command->finish = finish_selection;
}

int main(int argc, char **argv) {
    const Stage stage = disasm_stage();
    const Tool pydis = {
        .name = "pydis",
        .summary = "Show Python bytecode, as `python -m dis` does.",
        .example = "pydis --source --function main app.py",
        .stage = &stage,
        .options = options,
        .view = show_text,
        .rows = show_rows,
    };
    Command command = tool_parse(&pydis, argc, argv);
    view.color = command.color_output;
    if (command.json && command.view == show_text)
        command.view = show_document;
    if (trace && command.view != show_page)
        options_refuse(pydis.name, "--trace goes with --html");
    if (command.view == show_page)
        command.jobs = 1;
    if (command.view == show_graph)
        dot_render_pictures(&command);
    if (command.view == count_opcodes) {
        statistics = statistics_new();
        command.finish = finish_statistics;
    }
    if (command.view == compare)
        prepare_diff(&command);
    else if (view.function)
        prepare_selection(&command);
    return tool_run(&command);
}
