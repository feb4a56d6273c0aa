#include "vm/prompt.h"

#include "compile/compile.h"
#include "parse/incomplete.h"
#include "vm/core/thread.h"
#include "vm/load/code.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

#include <histedit.h>
#include <locale.h>
#include <stdio.h>
#include <unistd.h>

enum { HISTORY_LENGTH = 1000, FUTURE_FLAGS = CODE_FUTURE_ANNOTATIONS | CODE_FUTURE_BARRY_AS_BDFL };

static EditLine *editor;
static History *entered_lines;
static const char *current_prompt;

/* A `from __future__ import` holds for the statements after it. */
static UnitOptions options = {.mode = MODE_SINGLE};

static const char *get_prompt(EditLine *asking MAYBE_UNUSED) {
    return current_prompt;
}

static void open_editor(void) {
    setlocale(LC_CTYPE, "");
    entered_lines = history_init();
    history(entered_lines, &(HistEvent){0}, H_SETSIZE, HISTORY_LENGTH);
    history(entered_lines, &(HistEvent){0}, H_SETUNIQUE, true);
    editor = el_init("pyvm", stdin, stderr, stderr);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_HIST, history, entered_lines);
    el_set(editor, EL_PROMPT, get_prompt);
    el_set(editor, EL_SIGNAL, true);
    el_set(editor, EL_BIND, "^I", "ed-insert", NULL);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_source(editor, NULL);
}

static Value edit_line(const char *prompt) {
    if (!editor)
        open_editor();
    current_prompt = prompt;
    int length;
    const char *line = UNLOCKED(el_gets(editor, &length));
    if (!line)
        return pending_work_run() ? retain(empty_str) : RAISED;
    if (*line != '\n')
        history(entered_lines, &(HistEvent){0}, H_ENTER, line);
    return str_from_system(text_from_string(line));
}

/* With its line end, so that only the end of the input gives an empty str. */
static Value read_line(Value setting, Value usual_prompt) {
    if (!dict_find_name(vm.sys, setting))
        dict_store_name(vm.sys, setting, usual_prompt);
    OWNED Value chosen = retain(dict_lookup_name(vm.sys, setting));
    OWNED Value prompt = value_str(chosen);
    if (prompt == RAISED) {
        error_clear();
        prompt = retain(empty_str);
    }
    if (isatty(STDIN_FILENO) && isatty(STDERR_FILENO))
        return edit_line(str_chars(prompt));
    fputs(str_chars(prompt), stderr);
    OWNED Value input = retain(sys_get("__stdin__"));
    OWNED Value line = input ? call_method(input, NAME("readline"), NO_ARGUMENTS) : ABSENT;
    if (line == RAISED && !error_matches(&KeyboardInterrupt))
        error_clear();
    return vm.raised                                ? RAISED
           : line && line != RAISED && is_str(line) ? value_move(&line)
                                                    : retain(empty_str);
}

static bool is_blank(Text source) {
    const char *first = source.bytes + strspn(source.bytes, " \t\f\r\n");
    return !*first || *first == '#';
}

/* The last line end is left out, so that only an empty line closes a block. */
static bool needs_more(Text source) {
    SCOPED_UNIT(unit);
    unit.file = "<stdin>";
    unit.options = options;
    unit.raw_source = arena_copy_text(&unit.arena, (Text){source.bytes, source.length - 1});
    return parse_is_incomplete(&unit, true);
}

/* Each statement has a file name of its own, under which tracebacks find its text. */
static Value compile_statement(Value source) {
    static int count;
    OWNED Value filename = str_from_format("<stdin-%d>", count++);
    error_register_source(filename, source);
    Value code = code_compile(str_text(source), filename, options);
    if (code != RAISED)
        options.future_flags |= AS(CodeObject, code)->flags & FUTURE_FLAGS;
    return code;
}

Value prompt_read_statement(void) {
    options.optimize = sys_settings.optimize;
    options.source_is_decoded = true;
    OWNED Value source = retain(empty_str);
    for (;;) {
        bool is_first = is_blank(str_text(source));
        OWNED Value line =
            is_first ? read_line(NAME("ps1"), NAME(">>> ")) : read_line(NAME("ps2"), NAME("... "));
        if (line == RAISED || !str_text(line).length) {
            fputc('\n', stderr);
            return line == RAISED ? RAISED : is_first ? EXHAUSTED : compile_statement(source);
        }
        replace_taking(&source, str_concatenate((Value[]){is_first ? empty_str : source, line}, 2));
        if (!is_blank(str_text(source)) && !needs_more(str_text(source)))
            return compile_statement(source);
    }
}
