/* sys: the hooks that a program can replace or install. */
#include "vm/classes/struct_sequence.h"
#include "vm/interpreter/generator.h"
#include "vm/io/io.h"
#include "vm/load/import.h"
#include "vm/modules/sys.h"
#include "vm/observe/observer.h"
#include "vm/runtime.h"

STRUCT_SEQUENCE(asyncgen_hooks_type, "asyncgen_hooks", 2, "firstiter", "finalizer");

FUNCTION(Sys, displayhook, POSITIONAL(VALUE, "object")) {
    if (args[0].value == NONE)
        return NONE;
    dict_store_name(vm.builtins, NAME("_"), NONE);
    OWNED Value out = retain(sys_get("stdout"));
    if (!out || out == NONE)
        return raise_error(&RuntimeError, "lost sys.stdout");
    OWNED Value text = value_repr(args[0].value);
    if (text == RAISED || !io_write_text(out, text) || !io_write_text(out, ascii_characters['\n']))
        return RAISED;
    dict_store_name(vm.builtins, NAME("_"), args[0].value);
    return NONE;
}

FUNCTION(Sys, excepthook, POSITIONAL(VALUE, "exctype"), POSITIONAL(VALUE, "value"),
         POSITIONAL(VALUE, "traceback")) {
    Value exception = args[1].value;
    if (is_exception(exception) && !AS(ExceptionObject, exception)->traceback &&
        is_exact(args[2].value, &traceback_type))
        AS(ExceptionObject, exception)->traceback = retain(args[2].value);
    error_print(exception);
    return NONE;
}

FUNCTION(Sys, unraisablehook, POSITIONAL(VALUE, "unraisable")) {
    return error_default_unraisable_hook(args[0].value);
}

/* $PYTHONBREAKPOINT names the debugger's function, or is 0 for none. */
UNBOUND_NATIVE(Sys, breakpointhook, NATIVE_FUNCTION) {
    const char *setting = sys_environment("PYTHONBREAKPOINT");
    setting = setting ? setting : "pdb.set_trace";
    if (strcmp(setting, "0") == 0)
        return NONE;
    const char *dot = strrchr(setting, '.');
    OWNED Value module = dot ? str_from_system((Text){setting, dot - setting}) : retain(NAME("builtins"));
    OWNED Value name = str_from_system(text_from_string(dot ? dot + 1 : setting));
    OWNED Value hook = import_attribute(str_chars(module), str_chars(name));
    if (hook != RAISED)
        return call_value(hook, call);
    return none_or_raised(
        (error_catch(&ImportError) || error_catch(&AttributeError)) &&
        error_warn(&RuntimeWarning, "Ignoring unimportable $PYTHONBREAKPOINT: \"%s\"", setting));
}

static bool check_hook(const char *name, Value hook) {
    return !hook || hook == NONE || type_of(hook)->slots.call ||
           fail_with(&TypeError, "callable %s expected, got %T", name, hook);
}

static void set_hook(Value *place, Value hook) {
    if (hook)
        replace_taking(place, hook == NONE ? ABSENT : retain(hook));
}

FUNCTION(Sys, set_asyncgen_hooks, NAMED_OR(VALUE, "firstiter", ABSENT),
         NAMED_OR(VALUE, "finalizer", ABSENT)) {
    if (!check_hook("finalizer", args[1].value) || !check_hook("firstiter", args[0].value))
        return RAISED;
    set_hook(&async_generator_first_iteration_hook, args[0].value);
    set_hook(&async_generator_finalizer_hook, args[1].value);
    return NONE;
}

FUNCTION(Sys, get_asyncgen_hooks) {
    Value first = async_generator_first_iteration_hook, last = async_generator_finalizer_hook;
    return STRUCT_SEQUENCE_TAKING(&asyncgen_hooks_type, first ? retain(first) : NONE,
                                  last ? retain(last) : NONE);
}

FUNCTION(Sys, set_coroutine_origin_tracking_depth, NAMED(INDEX, "depth")) {
    if (args[0].index < 0)
        return raise_error(&ValueError, "depth must be >= 0");
    coroutine_origin_depth = args[0].index;
    return NONE;
}

FUNCTION(Sys, get_coroutine_origin_tracking_depth) {
    return int_from(coroutine_origin_depth);
}

static Value audit_hooks;

FUNCTION(Sys, addaudithook, NAMED(VALUE, "hook")) {
    if (!audit_hooks)
        audit_hooks = list_new();
    list_append(audit_hooks, args[0].value);
    return NONE;
}

/* The runtime raises no events of its own; the hooks see those that Python code raises. */
FUNCTION(Sys, audit, POSITIONAL(STR, "event"), REST("args")) {
    for (ptrdiff_t i = 0; audit_hooks && i < AS(List, audit_hooks)->length; i++) {
        OWNED Value details = tuple_from_values(args[1].rest.values, args[1].rest.count);
        OWNED Value result = call_value(AS(List, audit_hooks)->items[i], ARGUMENTS(args[0].value, details));
        if (result == RAISED)
            return RAISED;
    }
    return NONE;
}

const Member sys_hook_functions[] = {
    MORE_MEMBERS(trace_functions),
    NATIVE(Sys, addaudithook),
    NATIVE(Sys, audit),
    NATIVE(Sys, breakpointhook),
    NATIVE(Sys, displayhook),
    NATIVE(Sys, excepthook),
    NATIVE(Sys, set_asyncgen_hooks),
    NATIVE(Sys, get_asyncgen_hooks),
    NATIVE(Sys, get_coroutine_origin_tracking_depth),
    NATIVE(Sys, set_coroutine_origin_tracking_depth),
    NATIVE(Sys, unraisablehook),
    {0},
};
