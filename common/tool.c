/* The one part of a front tool that has process-wide state, and that exits. */
#include "common/tool.h"

#include "common/batch.h"
#include "common/memory.h"
#include "common/output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_INPUT_FAILED = 1, EXIT_TROUBLE = 2 };
enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER };
enum { OLDEST_PYTHON_MINOR = 13 };

static const char **excluded;
static size_t excluded_count;

static bool exclude(const char *pattern) {
    excluded = memory_resize(excluded, (excluded_count + 2) * sizeof *excluded);
    excluded[excluded_count++] = pattern;
    excluded[excluded_count] = NULL;
    return true;
}

static bool is_colored(int when, int file) {
    const char *refusal = getenv("NO_COLOR");
    return when == COLOR_ALWAYS || (when == COLOR_AUTO && !(refusal && *refusal) && isatty(file));
}

Command tool_parse(const Tool *tool, int argc, char **argv) {
    Command command = {.tool = tool, .view = tool->view};
    int format = -1, python = -1, color = COLOR_AUTO;
    const Option shared[] = {
        {0, "json", NULL, "write JSON, a document a line", .flag = &command.json},
        {0, "rows", NULL, "write flat JSON lines for analysis", .view = tool->rows},
        {'q', "quiet", NULL, "only check the input", .flag = &command.quiet},
        {'o', "output", "FILE", "replace FILE with the output", .text = &command.output},
        {'c', NULL, "CODE", "take CODE as the source", .text = &command.code},
        {'j', "jobs", "N", "work on N files at once (default: all cores)", .number = &command.jobs},
        {0, "exclude", "GLOB", "skip files and directories that match", .take = exclude},
        {0, "files0-from", "FILE", "read NUL-separated input names from FILE", .text = &command.files_from},
        {0, "from", "source|stream|pyc", "say what the input is", .choice = &format},
        {0, "stdin-name", "NAME", "call standard input NAME", .text = &command.stdin_name},
        {0, "python", "3.13|3.14|3.15", "refuse newer syntax", .choice = &python},
        {0, "color", "auto|always|never", "use color", .choice = &color},
        {0},
    };
    Usage usage = {.name = tool->name,
                   .operands = "[FILE|DIRECTORY]...",
                   .summary = tool->summary,
                   .example = tool->example,
                   .tables = {tool->options, shared}};
    int first_operand = options_parse(&usage, argc, argv, &command.view);
    command.operands = argv + first_operand;
    command.operand_count = argc - first_operand;
    command.excluded = excluded;
    command.format = format < 0 ? FORMAT_DETECT : FORMAT_SOURCE + format;
    command.unit_options.python_minor = python < 0 ? 0 : OLDEST_PYTHON_MINOR + python;
    command.color_output = is_colored(color, command.output ? -1 : STDOUT_FILENO);
    command.color_errors = is_colored(color, STDERR_FILENO);
    return command;
}

static Output output;
static Buffer held_output;

static void remove_temporary(void) {
    if (output.temporary)
        unlink(output.temporary);
}

static void end_by_signal(int number) {
    remove_temporary();
    signal(number, SIG_DFL);
    raise(number);
}

static void leave_no_temporary(void) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_by_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    atexit(remove_temporary);
}

static _Noreturn void give_up(const Command *command, const char *action, const char *path) {
    if (errno == EPIPE)
        end_by_signal(SIGPIPE);
    fprintf(stderr, "%s: cannot %s %s: %s\n", command->tool->name, action, path, strerror(errno));
    exit(EXIT_TROUBLE);
}

static _Noreturn void give_up_writing(const Command *command) {
    give_up(command, "write", command->output ? command->output : "standard output");
}

static void write_output(void *command, Text bytes) {
    if (!output_write(&output, bytes))
        give_up_writing(command);
}

static void hold_output(void *held, Text bytes) {
    buffer_append(held, bytes);
}

static FILE *open_list(const Command *command) {
    if (!command->files_from)
        return NULL;
    FILE *list = strcmp(command->files_from, "-") == 0 ? stdin : fopen(command->files_from, "re");
    if (!list)
        give_up(command, "read", command->files_from);
    return list;
}

/* A failed run replaces nothing. It still makes a new file, if it has something to put there. */
static void close_output(const Command *command, bool failed) {
    if (failed && output.path && (output.existed || lseek(output.file, 0, SEEK_CUR) == 0)) {
        if (output.existed)
            fprintf(stderr, "%s: %s is left as it was\n", command->tool->name, command->output);
        output_discard(&output);
    } else if (!output_commit(&output)) {
        give_up_writing(command);
    }
}

int tool_run(const Command *command) {
    Walk walk = {.command = command, .list = open_list(command)};
    signal(SIGXFSZ, SIG_IGN);
    if (!output_open(&output, command->quiet ? NULL : command->output))
        give_up_writing(command);
    if (output.temporary)
        leave_no_temporary();

    bool holds_back = command->finish && !command->quiet;
    size_t failures = holds_back ? batch_run(&walk, hold_output, &held_output)
                                 : batch_run(&walk, write_output, (void *)command);
    if (walk.list && ferror(walk.list))
        give_up(command, "read", command->files_from);
    walk_close(&walk);
    if (holds_back) {
        if (!command->finish(&held_output))
            return EXIT_TROUBLE;
        write_output((void *)command, buffer_text(&held_output));
    }
    close_output(command, failures);
    return failures ? EXIT_INPUT_FAILED : EXIT_SUCCESS;
}
