/* Exceptions that nothing can catch, such as those of finalizers. They go to sys.unraisablehook. */
#include "vm/classes/struct_sequence.h"
#include "vm/errors/display.h"
#include "vm/runtime.h"

STRUCT_SEQUENCE(unraisable_report_type, "UnraisableHookArgs", 5, "exc_type", "exc_value", "exc_traceback",
                "err_msg", "object");

enum { REPORT_CLASS, REPORT_EXCEPTION, REPORT_TRACEBACK, REPORT_HEADING, REPORT_SOURCE };

static void append_heading(Buffer *text, Value heading, Value source) {
    if (heading == NONE && source == NONE)
        return;
    display_append_converted(text, value_str, heading == NONE ? NAME("Exception ignored in") : heading, "");
    buffer_append_byte(text, ':');
    if (source != NONE) {
        buffer_append_byte(text, ' ');
        display_append_converted(text, value_repr, source, "<object repr() failed>");
    }
    buffer_append_byte(text, '\n');
}

Value error_default_unraisable_hook(Value report) {
    if (!is_exact(report, &unraisable_report_type))
        return raise_error(&TypeError, "sys.unraisablehook argument type must be UnraisableHookArgs");
    const Value *fields = tuple_items(report);
    SCOPED_BUFFER(text);
    append_heading(&text, fields[REPORT_HEADING], fields[REPORT_SOURCE]);
    if (is_exact(fields[REPORT_TRACEBACK], &traceback_type)) {
        buffer_append_string(&text, "Traceback (most recent call last):\n");
        display_append_traceback(&text, fields[REPORT_TRACEBACK], &bare_style);
    }
    if (is_type(fields[REPORT_CLASS])) {
        display_append_class(&text, AS(Type, fields[REPORT_CLASS]));
        buffer_append_string(&text, ": ");
        display_append_converted(&text, value_str, fields[REPORT_EXCEPTION], "<exception str() failed>");
        buffer_append_byte(&text, '\n');
    }
    display_write(buffer_text(&text));
    return NONE;
}

/* Describes the pending exception, which is then no longer pending. */
static Value take_report(const char *heading, Value source) {
    Value exception = error_take();
    Value *traceback = &AS(ExceptionObject, exception)->traceback;
    if (!*traceback && vm.frame)
        *traceback = traceback_of_running_frame();
    return STRUCT_SEQUENCE_TAKING(&unraisable_report_type, retain_object(type_of(exception)), exception,
                                  *traceback ? retain(*traceback) : NONE,
                                  heading ? str_from_string(heading) : NONE, source ? retain(source) : NONE);
}

void error_report_unraisable_as(const char *heading, Value source) {
    OWNED Value report = take_report(heading, source);
    OWNED Value hook = vm.sys ? retain(dict_lookup_name(vm.sys, NAME("unraisablehook"))) : ABSENT;
    if (hook && hook != NONE) {
        OWNED Value result = call_value(hook, ARGUMENTS(report));
        if (result != RAISED)
            return;
        replace_taking(&report, take_report("Exception ignored in sys.unraisablehook", hook));
    }
    error_default_unraisable_hook(report);
}

void error_report_unraisable(Value source) {
    error_report_unraisable_as(NULL, source);
}
