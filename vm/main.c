/* pyvm: runs bytecode. */
#include "common/options.h"
#include "vm/core/native.h"
#include "vm/load/import.h"
#include "vm/modules/sys.h"
#include "vm/numbers/int.h"
#include "vm/observe/watch.h"
#include "vm/vm.h"

#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

static Program program;
static const char *chosen_library;
static int input_format = -1;

static bool choose_trace(const char *format) {
    static const char *const names[] = {
        [TRACE_TABLE] = "table", [TRACE_YAML] = "yaml", [TRACE_JSON] = "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(format ? format : "table", names[i]) == 0)
            watch_settings.format = (int)i;
    }
    return watch_settings.format != TRACE_NONE;
}

static bool add_option(const char **list, const char *value) {
    size_t count = 0;
    while (list[count])
        count++;
    if (count < SYS_MOST_OPTIONS)
        list[count] = value;
    return count < SYS_MOST_OPTIONS;
}

static bool take_warning_option(const char *value) {
    return add_option(sys_settings.warning_options, value);
}

static bool set_digit_limit(const char *value) {
    char *end;
    long limit = strtol(value, &end, 10);
    int_max_str_digits = (int)limit;
    return *value && !*end && (!limit || (limit >= INT_LEAST_MAX_STR_DIGITS && limit <= INT32_MAX));
}

static bool take_extra_option(const char *value) {
    static const char digit_limit[] = "int_max_str_digits=";
    return add_option(sys_settings.extra_options, value) &&
           (strncmp(value, digit_limit, strlen(digit_limit)) != 0 ||
            set_digit_limit(value + strlen(digit_limit)));
}

/* pyvm never looks in the user's own site-packages, so -s asks for nothing more. */
static bool omits_user_site;

static const Option options[] = {
    {'c', NULL, "CODE", "run CODE; the options end here", .text = &program.origin.text},
    {'m', NULL, "MODULE", "run a module as __main__; the options end here", .text = &program.module},
    {0, "from", "source|stream|pyc", "what the input is, instead of detecting it", .choice = &input_format},
    {0, "stdin-name", "NAME", "the file name for source on standard input", .text = &program.origin.name},
    {0, "stdlib", "DIR", "the directory of Python 3.13's library", .text = &chosen_library},
    {0, "trace", "[=table|yaml|json]", "show each instruction with the stack", .take = choose_trace},
    {0, "profile", NULL, "count instructions by opcode, function and line", .flag = &watch_settings.profile},
    {0, "call", "EXPR", "run the program unwatched, then print the value of EXPR",
     .text = &program.expression},
    {0, "function", "NAME", "trace or count only this function", .text = &watch_settings.function},
    {0, "max-steps", "N", "stop the program after N watched instructions",
     .number = &watch_settings.most_steps},
    {'o', NULL, "FILE", "write the trace or profile here, not to standard error",
     .text = &watch_settings.output},
    {'O', NULL, NULL, "drop assert statements; twice, docstrings too", .count = &sys_settings.optimize},
    {'B', NULL, NULL, "write nothing to __pycache__", .flag = &sys_settings.writes_no_cache},
    {'E', NULL, NULL, "ignore the PYTHON environment variables", .flag = &sys_settings.ignores_environment},
    {'I', NULL, NULL, "as -E, and keep the script's directory out of sys.path",
     .flag = &sys_settings.isolated},
    /* More of python's options, which only the manual lists. */
    {'i', .flag = &sys_settings.is_interactive},
    {'P', .flag = &sys_settings.has_safe_path},
    {'q', .flag = &sys_settings.is_quiet},
    {'s', .flag = &omits_user_site},
    {'S', .flag = &sys_settings.omits_site},
    {'u', .flag = &sys_settings.is_unbuffered},
    {'W', NULL, "FILTER", .take = take_warning_option},
    {'X', NULL, "OPTION", .take = take_extra_option},
    {0},
};

static const Usage usage = {
    .name = "pyvm",
    .operands = "[FILE | -c CODE | -m MODULE] [ARG]...",
    .summary = "Run a Python program, given as source, as a stream or as a .pyc file.",
    .example = "pytok hello.py | pyparse | pysym | pycomp | pyvm",
    .tables = {options},
    .stops_at_operand = true,
    .last_letters = "cm",
};

static bool is_set(const char *variable) {
    const char *setting = sys_environment(variable);
    return setting && strcmp(setting, "0") != 0;
}

static void read_command_line(int argc, char **argv) {
    View *view = NULL;
    char **operands = argv + options_parse(&usage, argc, argv, &view);
    if (!program.origin.text && !program.module && *operands)
        program.origin.path = *operands++;
    program.origin.format = input_format < 0 ? FORMAT_DETECT : FORMAT_SOURCE + input_format;
    if (watch_settings.profile && watch_settings.format > TRACE_TABLE)
        options_refuse(usage.name, "--profile writes a table, which cannot follow a YAML or JSON trace");
    if ((watch_settings.output || watch_settings.function) && !watch_is_wanted())
        options_refuse(usage.name, "-o and --function go with --trace or --profile");
    if (program.expression && program.module)
        options_refuse(usage.name, "--call needs a file, not a module");
    sys_settings.command_line = argv;
    sys_settings.arguments = operands;
    sys_settings.program = program.origin.text   ? "-c"
                           : program.module      ? "-m"
                           : program.origin.path ? program.origin.path
                                                 : "";
    sys_settings.ignores_environment |= sys_settings.isolated;
    sys_settings.writes_no_cache |= is_set("PYTHONDONTWRITEBYTECODE");
    sys_settings.is_unbuffered |= is_set("PYTHONUNBUFFERED");
    sys_settings.has_safe_path |= sys_settings.isolated || is_set("PYTHONSAFEPATH");
    chosen_library = chosen_library ? chosen_library : getenv("PYSTAGE_STDLIB");
    if (chosen_library && !(sys_settings.library = stdlib_locate(chosen_library)))
        options_refuse(usage.name, "%s does not hold Python 3.13's library", chosen_library);
}

static sigset_t inherited_signals;

static void *run(void *unused MAYBE_UNUSED) {
    pthread_sigmask(SIG_SETMASK, &inherited_signals, NULL);
    int status = vm_run(&program);
    if (status < 0) {
        signal(-status, SIG_DFL);
        raise(-status);
    }
    exit(status);
}

int main(int argc, char **argv) {
    read_command_line(argc, argv);
    /* The program runs on another thread, for the size of its stack. Signals must interrupt that one. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &inherited_signals);
    mallopt(M_ARENA_MAX, 1);
    stage_call_on_deep_stack(run, NULL);
}
