/* atexit. */
#include "vm/load/module.h"
#include "vm/runtime.h"

/* A list of (function, arguments, keywords). */
static Value callbacks;

UNBOUND_NATIVE(AtExit, register, NATIVE_FUNCTION) {
    if (!call->count)
        return raise_error(&TypeError, "register() takes at least 1 argument (0 given)");
    Value function = call->values[0];
    if (!type_of(function)->slots.call)
        return raise_error(&TypeError, "the first argument must be callable");
    Value callback = TUPLE_TAKING(retain(function), tuple_from_values(call->values + 1, call->count - 1),
                                  call_keywords_as_dict(call));
    if (callback == RAISED)
        return RAISED;
    list_append_taking(callbacks, callback);
    return retain(function);
}

FUNCTION(AtExit, unregister, POSITIONAL(VALUE, "func")) {
    OWNED Value registered = tuple_from_iterable(callbacks);
    OWNED Value kept = list_new();
    for (ptrdiff_t i = 0; i < tuple_length(registered); i++) {
        Answer same = values_equal(tuple_items(tuple_items(registered)[i])[0], args[0].value);
        if (same == ANSWER_RAISED)
            return RAISED;
        if (!same)
            list_append(kept, tuple_items(registered)[i]);
    }
    replace_taking(&callbacks, value_move(&kept));
    return NONE;
}

FUNCTION(AtExit, _run_exitfuncs) {
    OWNED Value registered = tuple_from_iterable(callbacks);
    for (ptrdiff_t i = tuple_length(registered); i-- > 0;) {
        const Value *callback = tuple_items(tuple_items(registered)[i]);
        OWNED Value result = call_unpacked(callback[0], callback[1], callback[2]);
        if (result == RAISED)
            error_report_unraisable_as("Exception ignored in atexit callback", callback[0]);
    }
    replace_taking(&callbacks, list_new());
    return NONE;
}

FUNCTION(AtExit, _clear) {
    replace_taking(&callbacks, list_new());
    return NONE;
}

FUNCTION(AtExit, _ncallbacks) {
    return small_int(AS(List, callbacks)->length);
}

static const Member atexit_members[] = {
    NATIVE(AtExit, _clear),   NATIVE(AtExit, _ncallbacks), NATIVE(AtExit, _run_exitfuncs),
    NATIVE(AtExit, register), NATIVE(AtExit, unregister),  {0},
};

static bool atexit_initialize(Value module MAYBE_UNUSED) {
    if (!callbacks)
        callbacks = list_new();
    return true;
}

NATIVE_MODULE(atexit, atexit_members, atexit_initialize);
