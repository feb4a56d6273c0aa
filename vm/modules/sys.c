/* sys: the program's own state, and the functions that look into the interpreter. */
#include "vm/modules/sys.h"

#include "vm/core/thread.h"
#include "vm/interpreter/frame.h"
#include "vm/io/io.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/system/system.h"

#include <stdlib.h>

SysSettings sys_settings;

static Value sys_module;

Value sys_get(const char *name) {
    OWNED Value key = str_intern_text(text_from_string(name));
    if (!dict_find_name(vm.sys, key))
        sys_complete();
    return dict_lookup_name(vm.sys, key);
}

const char *sys_environment(const char *name) {
    const char *setting = sys_settings.ignores_environment ? NULL : getenv(name);
    return setting && *setting ? setting : NULL;
}

FUNCTION(Sys, exit, POSITIONAL_OR(VALUE, "status", NONE)) {
    if (args[0].value == NONE)
        return raise_with_value(&SystemExit, ABSENT);
    OWNED Value error = is_tuple(args[0].value) ? call_unpacked(value_of(&SystemExit), args[0].value, ABSENT)
                                                : call_value(value_of(&SystemExit), ARGUMENTS(args[0].value));
    return error == RAISED ? RAISED : raise_exception(error);
}

FUNCTION(Sys, exception) {
    return retain(error_being_handled());
}

FUNCTION(Sys, exc_info) {
    Value handled = error_being_handled();
    if (handled == NONE)
        return TUPLE_OF(NONE, NONE, NONE);
    Value traceback = AS(ExceptionObject, handled)->traceback;
    return TUPLE_OF(value_of(type_of(handled)), handled, traceback ? traceback : NONE);
}

static Frame *frame_at_depth(ptrdiff_t depth) {
    Frame *frame = vm.frame;
    for (; frame && depth > 0; depth--)
        frame = frame->caller;
    return frame;
}

FUNCTION(Sys, _getframe, POSITIONAL_OR(INDEX, "depth", 0)) {
    Frame *frame = frame_at_depth(args[0].index);
    return frame ? frame_object(frame) : raise_error(&ValueError, "call stack is not deep enough");
}

FUNCTION(Sys, _getframemodulename, NAMED_OR(INDEX, "depth", 0)) {
    Frame *frame = frame_at_depth(args[0].index);
    return frame && frame->function->module_name ? retain(frame->function->module_name) : NONE;
}

FUNCTION(Sys, _current_frames) {
    Value frames = dict_new();
    for (const RunningThread *thread = running_threads; thread; thread = thread->next) {
        Frame *innermost = thread_innermost_frame(thread);
        OWNED Value identity = int_from_wide(thread->identity);
        OWNED Value frame = innermost ? frame_object(innermost) : ABSENT;
        if (frame)
            dict_store(frames, identity, frame);
    }
    return frames;
}

FUNCTION(Sys, _clear_type_cache) {
    type_modified(&object_type);
    return NONE;
}

FUNCTION(Sys, _is_gil_enabled) {
    return TRUE;
}

FUNCTION(Sys, _is_interned, POSITIONAL(STR, "string")) {
    return bool_from(AS(Object, args[0].value)->spare & STR_INTERNED);
}

FUNCTION(Sys, getrecursionlimit) {
    return small_int(vm.recursion_limit);
}

FUNCTION(Sys, setrecursionlimit, POSITIONAL(INDEX, "limit")) {
    ptrdiff_t limit = args[0].index;
    int depth = vm.recursion_limit - vm.calls_left;
    if (limit > INT32_MAX || limit < INT32_MIN)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    if (limit < 1)
        return raise_error(&ValueError, "recursion limit must be greater or equal than 1");
    if (limit <= depth)
        return raise_error(
            &RecursionError,
            "cannot set the recursion limit to %zd at the recursion depth %d: the limit is too low", limit,
            depth);
    vm.recursion_limit = (int)limit;
    vm.calls_left = (int)limit - depth;
    return NONE;
}

FUNCTION(Sys, getrefcount, POSITIONAL(VALUE, "object")) {
    return small_int(is_object(args[0].value) ? AS(Object, args[0].value)->references : IMMORTAL);
}

FUNCTION(Sys, getsizeof, NAMED(VALUE, "object"), NAMED_OR(VALUE, "default", ABSENT)) {
    OWNED Value size = attribute_call_special(args[0].value, NAME("__sizeof__"), NO_ARGUMENTS);
    if (!size)
        raise_error(&TypeError, "Type %T doesn't define __sizeof__", args[0].value);
    else if (size != RAISED && !is_int(size))
        raise_error(&TypeError, "an integer is required");
    else if (size != RAISED)
        return int_sign(size) < 0 ? raise_error(&ValueError, "__sizeof__() should return >= 0")
                                  : value_move(&size);
    return args[1].value && error_catch(&TypeError) ? retain(args[1].value) : RAISED;
}

FUNCTION(Sys, intern, POSITIONAL(STR, "string")) {
    if (!is_exact(args[0].value, &str_type))
        return raise_error(&TypeError, "can't intern subclass of string");
    return str_intern(args[0].value);
}

FUNCTION(Sys, get_int_max_str_digits) {
    return small_int(int_max_str_digits);
}

FUNCTION(Sys, set_int_max_str_digits, NAMED(INDEX, "maxdigits")) {
    if (args[0].index > INT32_MAX)
        return raise_error(&OverflowError, "Python int too large to convert to C int");
    if (args[0].index && args[0].index < SYS_LOWEST_DIGIT_LIMIT)
        return raise_error(&ValueError, "maxdigits must be 0 or >= %d", SYS_LOWEST_DIGIT_LIMIT);
    int_max_str_digits = (int)args[0].index;
    return NONE;
}

FUNCTION(Sys, getdefaultencoding) {
    return retain(NAME("utf-8"));
}

FUNCTION(Sys, getfilesystemencoding) {
    return retain(NAME("utf-8"));
}

FUNCTION(Sys, getfilesystemencodeerrors) {
    return retain(NAME("surrogateescape"));
}

FUNCTION(Sys, getswitchinterval) {
    return float_from(thread_switch_interval);
}

FUNCTION(Sys, setswitchinterval, POSITIONAL(REAL, "interval")) {
    enum { LONGEST_INTERVAL = 3600 };
    if (!(args[0].real > 0))
        return raise_error(&ValueError, "switch interval must be strictly positive");
    thread_switch_interval = MIN(args[0].real, (double)LONGEST_INTERVAL);
    return NONE;
}

/* os.cpu_count() gives this instead of the real number, unless it is negative. */
FUNCTION(Sys, _get_cpu_count_config) {
    const char *setting = sys_environment("PYTHON_CPU_COUNT");
    long count = setting ? strtol(setting, NULL, 10) : 0;
    return int_from(count > 0 ? count : -1);
}

FUNCTION(Sys, is_finalizing) {
    return bool_from(vm.finalizing);
}

/* The attributes that cost too much to make unasked. */
FUNCTION(Sys, __getattr__, POSITIONAL(STR, "name")) {
    Value name = args[0].value;
    if (str_equal(name, NAME("stdlib_module_names"))) {
        dict_store_name_taking(vm.sys, NAME("stdlib_module_names"), sys_standard_module_names());
        return item_get(vm.sys, name);
    }
    if (!str_equal(name, NAME("meta_path")) && !str_equal(name, NAME("path_hooks")) &&
        !str_equal(name, NAME("path_importer_cache")))
        return raise_error(&AttributeError, "module 'sys' has no attribute '%S'", name);
    return import_install_library() ? item_get(vm.sys, name) : RAISED;
}

static const Member sys_members[] = {
    NATIVE(Sys, __getattr__),
    NATIVE(Sys, _get_cpu_count_config),
    NATIVE(Sys, _clear_type_cache),
    NATIVE_AS("_clear_internal_caches", Sys, _clear_type_cache),
    NATIVE(Sys, _current_frames),
    NATIVE(Sys, _is_gil_enabled),
    NATIVE(Sys, _is_interned),
    NATIVE(Sys, _getframe),
    NATIVE(Sys, _getframemodulename),
    NATIVE(Sys, exc_info),
    NATIVE(Sys, exception),
    NATIVE(Sys, exit),
    NATIVE(Sys, get_int_max_str_digits),
    NATIVE(Sys, getdefaultencoding),
    NATIVE(Sys, getfilesystemencodeerrors),
    NATIVE(Sys, getfilesystemencoding),
    NATIVE(Sys, getrecursionlimit),
    NATIVE(Sys, getrefcount),
    NATIVE(Sys, getsizeof),
    NATIVE(Sys, getswitchinterval),
    NATIVE(Sys, setswitchinterval),
    NATIVE(Sys, intern),
    NATIVE(Sys, is_finalizing),
    NATIVE(Sys, set_int_max_str_digits),
    NATIVE(Sys, setrecursionlimit),
    MORE_MEMBERS(sys_hook_functions),
    {0},
};

static Value string_list(const char *first, char **rest) {
    Value list = list_new();
    if (first)
        list_append_taking(list, system_text(first));
    while (*rest)
        list_append_taking(list, system_text(*rest++));
    return list;
}

static Value warning_options(void) {
    Value list = list_new();
    for (const char *entry = sys_environment("PYTHONWARNINGS"); entry && *entry; entry += *entry == ',') {
        list_append_taking(list, str_from_system((Text){entry, strcspn(entry, ",")}));
        entry += strcspn(entry, ",");
    }
    for (const char **option = sys_settings.warning_options; *option; option++)
        list_append_taking(list, system_text(*option));
    return list;
}

/* Each is NAME or NAME=VALUE. */
static Value extra_options(void) {
    Value dict = dict_new();
    for (const char **option = sys_settings.extra_options; *option; option++) {
        const char *equals = strchrnul(*option, '=');
        OWNED Value name = str_from_system((Text){*option, equals - *option});
        dict_store_name_taking(dict, name, *equals ? system_text(equals + 1) : TRUE);
    }
    return dict;
}

void sys_complete(void) {
    static bool is_complete;
    if (is_complete)
        return;
    is_complete = true;
    Value pending = error_take();
    native_add_members(sys_module, vm.sys, sys_members);
    sys_add_places(sys_module);
    module_add_taking(sys_module, "argv", string_list(sys_settings.program, sys_settings.arguments));
    module_add_taking(sys_module, "orig_argv", string_list(NULL, sys_settings.command_line));
    module_add_taking(sys_module, "dont_write_bytecode", bool_from(sys_settings.writes_no_cache));
    module_add_taking(sys_module, "warnoptions", warning_options());
    module_add_taking(sys_module, "_xoptions", extra_options());
    static const char *const hooks[][2] = {{"__displayhook__", "displayhook"},
                                           {"__excepthook__", "excepthook"},
                                           {"__breakpointhook__", "breakpointhook"},
                                           {"__unraisablehook__", "unraisablehook"}};
    for (size_t i = 0; i < COUNT_OF(hooks); i++)
        module_add_taking(sys_module, hooks[i][0], retain(sys_get(hooks[i][1])));
    sys_add_facts(sys_module);
    error_restore_taking(pending);
}

void sys_start(void) {
    static const char *const streams[][2] = {
        {"stdin", "__stdin__"}, {"stdout", "__stdout__"}, {"stderr", "__stderr__"}};
    sys_module = module_new(NAME("sys"));
    vm.sys = module_dict(sys_module);
    vm.modules = dict_new();
    dict_store_name(vm.modules, NAME("sys"), sys_module);
    module_add_taking(sys_module, "modules", retain(vm.modules));
    release(import_module("builtins")); /* a stream's codec may be written in Python */
    for (int descriptor = 0; descriptor < (int)COUNT_OF(streams); descriptor++) {
        Value stream = io_standard_stream(descriptor);
        module_add_taking(sys_module, streams[descriptor][0], stream);
        module_add_taking(sys_module, streams[descriptor][1], retain(stream));
    }
}

/* A second import, after sys has been taken out of sys.modules, gives a copy. */
static bool sys_initialize(Value module) {
    return dict_merge(module_dict(module), vm.sys, true);
}

NATIVE_MODULE(sys, NULL, sys_initialize);
