#include "common/options.h"

#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_OPTIONS = 64, FIRST_LONG_CODE = 256, HELP_COLUMN = 30, EXIT_WRONG_CALL = 2 };

/* A usage's tables in the two forms that getopt_long takes. */
typedef struct {
    const Option *rows[MOST_OPTIONS];
    size_t count;
    char letters[3 * MOST_OPTIONS];
    struct option names[MOST_OPTIONS];
} Syntax;

static const Option help_option = {'h', "help", .help = "show this help"};
static const Option version_option = {0, "version", .help = "show the version"};

static _Noreturn void exit_wrong_call(const char *tool) {
    fprintf(stderr, "Try '%s --help'.\n", tool);
    exit(EXIT_WRONG_CALL);
}

void options_refuse(const char *tool, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", tool);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit_wrong_call(tool);
}

static int argument_rule(const Option *option) {
    return !option->argument            ? no_argument
           : option->argument[0] == '[' ? optional_argument
                                        : required_argument;
}

static void collect_rows(Syntax *syntax, const Usage *usage) {
    for (size_t i = 0; i < COUNT_OF(usage->tables); i++)
        for (const Option *row = usage->tables[i]; row && (row->letter || row->name); row++)
            syntax->rows[syntax->count++] = row;
    syntax->rows[syntax->count++] = &help_option;
    syntax->rows[syntax->count++] = &version_option;
    assert(syntax->count < MOST_OPTIONS);
}

static void build_syntax(Syntax *syntax, const Usage *usage) {
    collect_rows(syntax, usage);
    char *letter = stpcpy(syntax->letters, usage->stops_at_operand ? "+" : "");
    struct option *name = syntax->names;
    for (size_t i = 0; i < syntax->count; i++) {
        const Option *row = syntax->rows[i];
        int rule = argument_rule(row);
        if (row->letter) {
            *letter++ = row->letter;
            letter = stpcpy(letter, rule == no_argument ? "" : rule == required_argument ? ":" : "::");
        }
        if (row->name)
            *name++ = (struct option){row->name, rule, NULL, FIRST_LONG_CODE + i};
    }
}

static const Option *find_row(const Syntax *syntax, int code) {
    if (code >= FIRST_LONG_CODE)
        return syntax->rows[code - FIRST_LONG_CODE];
    for (size_t i = 0; i < syntax->count; i++)
        if (syntax->rows[i]->letter == code)
            return syntax->rows[i];
    return NULL;
}

static void print_row(const Option *row) {
    int width = row->letter ? printf("  -%c%s", row->letter, row->name ? ", " : "") : printf("      ");
    if (row->name)
        width += printf("--%s", row->name);
    if (row->argument)
        width += printf("%s%s", argument_rule(row) == optional_argument ? "" : " ", row->argument);
    printf("%*s  %s\n", MAX(HELP_COLUMN - width, 0), "", row->help);
}

static void print_help(const Usage *usage, const Syntax *syntax) {
    printf("Usage: %s [OPTION]... %s\n%s\n\n", usage->name, usage->operands, usage->summary);
    for (size_t i = 0; i < syntax->count; i++) {
        if (syntax->rows[i]->help)
            print_row(syntax->rows[i]);
    }
    printf("\nExample: %s\n", usage->example);
}

static _Noreturn void exit_after_printing(const char *tool) {
    if (fflush(stdout) == 0)
        exit(EXIT_SUCCESS);
    fprintf(stderr, "%s: cannot write standard output: %s\n", tool, strerror(errno));
    exit(EXIT_WRONG_CALL);
}

static bool take_number(const char *value, int *number) {
    char *end;
    long parsed = strtol(value, &end, 10);
    *number = parsed;
    return end != value && !*end && parsed >= 0 && parsed <= INT_MAX;
}

/* An optional value that is left out means the first choice. */
static bool take_choice(const char *value, const char *choices, int *choice) {
    choices += strspn(choices, "[=");
    for (*choice = 0;; ++*choice) {
        size_t length = strcspn(choices, "|]");
        if (!value || text_equal((Text){choices, length}, text_from_string(value)))
            return true;
        if (choices[length] != '|')
            return false;
        choices += length + 1;
    }
}

static bool apply(const Option *row, const char *value) {
    if (row->flag)
        *row->flag = true;
    if (row->count)
        ++*row->count;
    if (row->text)
        *row->text = value;
    return (!row->number || !value || take_number(value, row->number)) &&
           (!row->choice || take_choice(value, row->argument, row->choice)) &&
           (!row->take || row->take(value));
}

static _Noreturn void refuse_value(const char *tool, const Option *row, const char *value) {
    const char *expected = row->number ? "a whole number" : row->argument;
    if (row->name)
        options_refuse(tool, "--%s takes %s, not '%s'", row->name, expected, value);
    options_refuse(tool, "-%c takes %s, not '%s'", row->letter, expected, value);
}

int options_parse(const Usage *usage, int argc, char **argv, View **view) {
    Syntax syntax = {0};
    build_syntax(&syntax, usage);
    const Option *view_row = NULL;
    for (int code; (code = getopt_long(argc, argv, syntax.letters, syntax.names, NULL)) != -1;) {
        const Option *row = find_row(&syntax, code);
        if (!row)
            exit_wrong_call(usage->name);
        if (row == &help_option || row == &version_option) {
            if (row == &help_option)
                print_help(usage, &syntax);
            else
                printf("%s (pystage) %s\n", usage->name, PYSTAGE_VERSION);
            exit_after_printing(usage->name);
        }
        if (!apply(row, optarg))
            refuse_value(usage->name, row, optarg);
        if (row->view) {
            if (view_row && view_row != row)
                options_refuse(usage->name, "--%s and --%s exclude each other", view_row->name, row->name);
            view_row = row;
            *view = row->view;
        }
        if (row->letter && usage->last_letters && strchr(usage->last_letters, row->letter))
            break;
    }
    return optind;
}
