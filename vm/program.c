/* The life of a program: start-up, loading, running __main__, and exit. */
#include "common/report.h"
#include "compile/compile.h"
#include "vm/core/collector.h"
#include "vm/core/signals.h"
#include "vm/core/thread.h"
#include "vm/interpreter/frame.h"
#include "vm/io/io.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/observe/watch.h"
#include "vm/prompt.h"
#include "vm/runtime.h"
#include "vm/vm.h"

#include <stdio.h>
#include <unistd.h>

enum {
    DEFAULT_RECURSION_LIMIT = 1000,
    STATUS_CANNOT_OPEN = 2,
    STATUS_CANNOT_FLUSH = 120,
};

/* Gives the namespace of __main__, borrowed. */
static Value start(void) {
    static HandledException outermost;
    vm.recursion_limit = DEFAULT_RECURSION_LIMIT;
    thread_begin(&outermost);
    types_initialize();
    str_initialize();
    interpreter_initialize();
    signals_initialize();
    sys_start();
    Value module = module_new(NAME("__main__"));
    dict_store_name(vm.modules, NAME("__main__"), module);
    module_add_taking(module, "__spec__", NONE);
    module_add_taking(module, "__annotations__", dict_new());
    module_add_taking(module, "__builtins__", import_module("builtins"));
    return module_dict(module);
}

static Value directory_prefix(Value path) {
    const char *slash = strrchr(str_chars(path), '/');
    return str_from_text((Text){str_chars(path), slash ? slash + 1 - str_chars(path) : 0});
}

/* python names a script by its absolute path. */
static Value code_of_unit(Unit *unit, bool is_script) {
    OWNED Value given = str_from_system(text_from_string(unit->file));
    OWNED Value filename = is_script ? sys_absolute_path(given) : retain(given);
    return code_from_unit(unit, filename);
}

static bool is_named_by_caller(const Unit *unit, InputOrigin origin) {
    return origin.path && strcmp(unit->file, origin.path) == 0;
}

/* The first unit is __main__, and the others are modules that it can import. Gives its code, or sets
 * `status`. */
static Value load(InputOrigin origin, int *status) {
    SCOPED_UNIT(unit);
    unit.options.optimize = sys_settings.optimize;
    Input *input = input_open(origin);
    OWNED Value main_code = ABSENT;
    OWNED Value root = ABSENT;
    while (input_next(input, &compile_stage, &unit)) {
        report_print(&unit, false);
        if (unit.error) {
            *status = origin.path && strcmp(origin.path, "-") != 0 && access(origin.path, R_OK) != 0
                          ? STATUS_CANNOT_OPEN
                          : 1;
            continue;
        }
        OWNED Value code = code_of_unit(&unit, !main_code && is_named_by_caller(&unit, origin));
        if (main_code) {
            bundle_add(code, root);
            continue;
        }
        root = directory_prefix(AS(CodeObject, code)->filename);
        main_code = value_move(&code);
        if (origin.text && unit.source.bytes) {
            OWNED Value source = str_from_system(unit.source);
            error_register_source(AS(CodeObject, main_code)->filename, source);
        }
        if (unit.file[0] != '<') {
            sys_settings.script = strdup(unit.file);
            if (!origin.path || strcmp(origin.path, "-") == 0)
                sys_settings.program = sys_settings.script;
        }
    }
    input_close(input);
    return *status ? ABSENT : value_move(&main_code);
}

static Value run_code(Value code, Value globals) {
    return interpreter_run_code(code, globals, globals, ABSENT);
}

static Value run_module(const char *name) {
    OWNED Value runner = import_attribute("runpy", "_run_module_as_main");
    OWNED Value module = str_from_system(text_from_string(name));
    return runner == RAISED ? RAISED : call_value(runner, ARGUMENTS(module));
}

/* Runs `code`, or else the module, under whatever watches it. */
static Value run_watched(Value code, const char *module, Value globals) {
    if (watch_is_wanted())
        watch_start();
    Value result = code ? run_code(code, globals) : run_module(module);
    if (watch_is_wanted())
        watch_finish();
    return result;
}

/* For --call. The program runs under another name, as if imported, so that it only defines things. */
static Value call_into(Value code, const char *expression, Value globals) {
    OWNED Value call =
        code_compile(text_from_string(expression), NAME("<call>"), (UnitOptions){.mode = MODE_EVAL});
    dict_store_name(globals, NAME("__name__"), NAME("__call__"));
    dict_store_name(vm.modules, NAME("__call__"), dict_lookup_name(vm.modules, NAME("__main__")));
    OWNED Value loaded = call == RAISED ? RAISED : run_code(code, globals);
    if (loaded == RAISED)
        return RAISED;
    watch_settings.unwatched = call;
    OWNED Value result = run_watched(call, NULL, globals);
    return result == RAISED ? RAISED : call_value(sys_get("__displayhook__"), ARGUMENTS(result));
}

static Value run(const Program *program, Value code, Value globals) {
    if (code && sys_settings.script) {
        dict_store_name_taking(globals, NAME("__file__"), sys_absolute_path(AS(CodeObject, code)->filename));
        dict_store_name(globals, NAME("__cached__"), NONE);
    }
    return program->expression ? call_into(code, program->expression, globals)
                               : run_watched(code, program->module, globals);
}

static int status_of_exit(Value exit_request) {
    OWNED Value code = attribute_get(exit_request, NAME("code"));
    int64_t status = -1;
    if (code == NONE)
        return 0;
    if (code != RAISED && is_int(code))
        return int_to_int64(code, &status) ? (uint8_t)status : UINT8_MAX;
    OWNED Value errors = retain(sys_get("stderr"));
    OWNED Value text = code == RAISED ? RAISED : str_from_format("%S\n", code);
    if (text == RAISED || !errors || !io_write_text(errors, text))
        error_clear();
    return 1;
}

static bool flush_stream(const char *name) {
    OWNED Value stream = retain(sys_get(name));
    OWNED Value closed = stream && stream != NONE ? attribute_find(stream, NAME("closed")) : TRUE;
    error_clear();
    return closed == TRUE || io_flush(stream);
}

static int report_uncaught(void) {
    OWNED Value error = error_take();
    flush_stream("stdout");
    error_clear();
    if (has_type(error, &SystemExit))
        return status_of_exit(error);
    OWNED Value hook = retain(sys_get("excepthook"));
    Value traceback = AS(ExceptionObject, error)->traceback;
    dict_store_name(vm.sys, NAME("last_exc"), error);
    dict_store_name(vm.sys, NAME("last_type"), value_of(type_of(error)));
    dict_store_name(vm.sys, NAME("last_value"), error);
    dict_store_name(vm.sys, NAME("last_traceback"), traceback ? traceback : NONE);
    OWNED Value result =
        hook ? call_value(hook, ARGUMENTS(value_of(type_of(error)), error, traceback ? traceback : NONE))
             : RAISED;
    if (result == RAISED) {
        OWNED Value failure = error_take();
        if (failure && has_type(failure, &SystemExit))
            return status_of_exit(failure);
        if (failure)
            error_print(failure);
        error_print(error);
    }
    return type_of(error) == &KeyboardInterrupt ? -SIGINT : 1;
}

/* Calls a function of a module, if the program has imported that. */
static void notify(Value module_name, Value function) {
    OWNED Value module = retain(dict_lookup_name(vm.modules, module_name));
    OWNED Value result = module && module != NONE ? call_method(module, function, NO_ARGUMENTS) : NONE;
    if (result == RAISED)
        error_report_unraisable(module);
}

static bool finish(Value globals) {
    notify(NAME("threading"), NAME("_shutdown"));
    notify(NAME("atexit"), NAME("_run_exitfuncs"));
    vm.finalizing = true;
    static const char *const streams[] = {"stdout", "__stdout__", "stderr", "__stderr__", "__stdin__"};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        collector_exempt(sys_get(streams[i]));
    collector_finalize_all(globals);
    bool flushed = flush_stream("stdout") && flush_stream("__stdout__");
    if (!flushed)
        error_report_unraisable(sys_get("stdout"));
    return flush_stream("stderr") && flush_stream("__stderr__") && flushed;
}

/* Runs statements from the prompt until the input ends or one of them exits. */
static int converse(Value globals) {
    for (;;) {
        flush_stream("stdout");
        flush_stream("stderr");
        error_clear();
        OWNED Value code = prompt_read_statement();
        if (code == EXHAUSTED)
            return 0;
        OWNED Value result = code == RAISED ? RAISED : run_code(code, globals);
        if (result == RAISED && error_matches(&SystemExit))
            return report_uncaught();
        if (result == RAISED)
            report_uncaught();
    }
}

/* The library's `warnings` applies the -W options as it loads. */
static bool apply_warning_options(void) {
    bool has_options = sys_settings.warning_options[0] || sys_environment("PYTHONWARNINGS");
    OWNED Value module = has_options ? import_module("warnings") : NONE;
    return module != RAISED;
}

static int run_program(const Program *program, Value globals) {
    int status = 0;
    OWNED Value code = program->module ? ABSENT : load(program->origin, &status);
    if (!code && !program->module)
        return status;
    OWNED Value result = apply_warning_options() ? run(program, code, globals) : RAISED;
    return result == RAISED ? report_uncaught() : 0;
}

int vm_run(const Program *program) {
    Value globals = start();
    bool is_named = program->module || program->origin.text || program->origin.path;
    bool prompts = sys_settings.is_interactive || (!is_named && isatty(STDIN_FILENO));
    int status = is_named || !prompts ? run_program(program, globals) : 0;
    if (prompts && !is_named && !sys_settings.is_quiet)
        fprintf(stderr, "Python %s on %s\n", str_chars(sys_get("version")), str_chars(sys_get("platform")));
    if (prompts)
        status = apply_warning_options() ? converse(globals) : report_uncaught();
    return finish(globals) ? status : STATUS_CANNOT_FLUSH;
}
