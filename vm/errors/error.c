/* Raising and catching. */
#include "vm/errors/fields.h"
#include "vm/runtime.h"

#include <errno.h>

Value error_being_handled(void) {
    for (const HandledException *level = vm.handled; level; level = level->outer)
        if (level->value && level->value != NONE)
            return level->value;
    return NONE;
}

static Value *context_of(Value exception) {
    return &AS(ExceptionObject, exception)->context;
}

void exception_set_context(Value exception, Value context) {
    if (exception == context || !is_exception(context))
        return;
    /* The chain may already hold a cycle that a program made, which the slower cursor detects. */
    Value slow = context;
    bool slow_moves = false;
    for (Value link = context; *context_of(link); slow_moves = !slow_moves) {
        if (*context_of(link) == exception) {
            replace_taking(context_of(link), ABSENT);
            break;
        }
        link = *context_of(link);
        if (link == slow)
            break;
        if (slow_moves)
            slow = *context_of(slow);
    }
    replace_taking(context_of(exception), retain(context));
}

static Value raise_taking(Value exception) {
    if (exception != RAISED) {
        exception_set_context(exception, error_being_handled());
        error_restore_taking(exception);
    }
    return RAISED;
}

static Value instantiate(Type *type, const Arguments *call) {
    if (LIKELY(type->slots.construct == exception_construct && !(type->flags & TYPE_CLASS))) {
        OWNED Value exception = exception_construct(value_of(type), call);
        bool ready = type->slots.initialize == exception_initialize ||
                     type->slots.initialize(exception, call) != RAISED;
        return ready ? value_move(&exception) : RAISED;
    }
    error_clear();
    OWNED Value exception = call_value(value_of(type), call);
    if (exception == RAISED || is_exception(exception))
        return value_move(&exception);
    return raise_error(&TypeError, "calling %R should have returned an instance of BaseException, not %R",
                       value_of(type), value_of(type_of(exception)));
}

Value exception_instantiate(Value exception) {
    if (is_exception(exception))
        return retain(exception);
    if (is_exception_class(exception))
        return instantiate(AS(Type, exception), NO_ARGUMENTS);
    return raise_error(&TypeError, "exceptions must derive from BaseException");
}

Value raise_exception(Value exception) {
    return raise_taking(exception_instantiate(exception));
}

Value raise_with_value(Type *type, Value argument) {
    return raise_taking(instantiate(type, &(Arguments){&argument, argument != ABSENT, NULL}));
}

static void raise_formatted(Type *type, const char *format, va_list arguments) {
    /* Formatting may run Python code, which must not find an exception pending, and may show that exception.
     */
    OWNED Value replaced = error_take();
    OWNED Value message = str_from_format_list(format, arguments);
    if (message != RAISED)
        raise_with_value(type, message);
}

Value raise_error(Type *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(type, format, arguments);
    va_end(arguments);
    return RAISED;
}

bool fail_with(Type *type, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(type, format, arguments);
    va_end(arguments);
    return false;
}

Value raise_error_from_pending(Type *type, const char *format, ...) {
    OWNED Value cause = error_take();
    va_list arguments;
    va_start(arguments, format);
    raise_formatted(type, format, arguments);
    va_end(arguments);
    ExceptionObject *error = AS(ExceptionObject, vm.raised);
    error->suppress_context = true;
    replace_taking(&error->cause, retain(cause));
    replace_taking(&error->context, retain(cause));
    return RAISED;
}

Value raise_os_error_between(Value filename, Value second_filename) {
    int number = errno;
    if (number == EINTR && !pending_work_run())
        return RAISED;
    OWNED Value description = str_from_system(text_from_string(number ? strerror(number) : "Error"));
    Value values[] = {small_int(number), description, filename, small_int(0), second_filename};
    return raise_taking(instantiate(&OSError, &(Arguments){values,
                                                           second_filename ? 5
                                                           : filename      ? 3
                                                                           : 2,
                                                           NULL}));
}

Value raise_os_error(Value filename) {
    return raise_os_error_between(filename, ABSENT);
}

Value raise_name_error(Type *type, Value name, const char *format) {
    raise_error(type, format, name);
    if (error_matches(&NameError))
        replace_taking(&AS(ValuedException, vm.raised)->value, retain(name));
    return RAISED;
}

Value raise_import_error_taking(Type *type, Value message, Value name, Value path) {
    OWNED Value held = message;
    if (message != RAISED)
        raise_with_value(type, message);
    if (message != RAISED && error_matches(&ImportError)) {
        replace_taking(&AS(ImportErrorObject, vm.raised)->name, retain(name));
        replace_taking(&AS(ImportErrorObject, vm.raised)->path, retain(path));
    }
    return RAISED;
}

Value error_catch_stop_iteration(void) {
    if (!error_matches(&StopIteration))
        return RAISED;
    OWNED Value stop = error_take();
    Value value = AS(ValuedException, stop)->value;
    return value ? retain(value) : NONE;
}

void error_add_note(const char *format, ...) {
    Value exception = error_take();
    va_list arguments;
    va_start(arguments, format);
    OWNED Value note = str_from_format_list(format, arguments);
    va_end(arguments);
    if (note != RAISED && exception_add_note(exception, note)) {
        error_restore_taking(exception);
        return;
    }
    exception_set_context(vm.raised, exception);
    release(exception);
}

Answer exception_matches(Value exception, Value classes) {
    if (value_of(type_of(exception)) == classes && is_exception(exception))
        return ANSWER_YES;
    const Value *items = is_tuple(classes) ? tuple_items(classes) : &classes;
    ptrdiff_t count = is_tuple(classes) ? tuple_length(classes) : 1;
    bool matches = false;
    for (ptrdiff_t i = 0; i < count; i++) {
        if (!is_exception_class(items[i])) {
            raise_error(&TypeError, "catching classes that do not inherit from BaseException is not allowed");
            return ANSWER_RAISED;
        }
        matches = matches || has_type(exception, AS(Type, items[i]));
    }
    return matches;
}
