/* Instructions that raise and handle exceptions, and those of `with`. */
#include "vm/operations/general.h"

INSTRUCTION(LOAD_ASSERTION_ERROR) {
    return retain_object(&AssertionError);
}

static Value reraise(Value exception) {
    error_restore_taking(retain(exception));
    return RERAISED;
}

static Value raise_from(Value raised, Value cause) {
    OWNED Value exception = exception_instantiate(raised);
    if (exception == RAISED)
        return RAISED;
    if (cause != NONE && !is_exception(cause) && !is_exception_class(cause))
        return raise_error(&TypeError, "exception causes must derive from BaseException");
    Value instance = cause == NONE ? ABSENT : exception_instantiate(cause);
    if (instance == RAISED)
        return RAISED;
    replace_taking(&AS(ExceptionObject, exception)->cause, instance);
    AS(ExceptionObject, exception)->suppress_context = true;
    return raise_exception(exception);
}

INSTRUCTION(RAISE_VARARGS) {
    if (step->argument)
        return step->argument == 1 ? raise_exception(inputs[0]) : raise_from(inputs[0], inputs[1]);
    Value handled = error_being_handled();
    return handled == NONE ? raise_error(&RuntimeError, "No active exception to reraise") : reraise(handled);
}

/* With an argument, the stack also has the step at which the exception was first raised. */
INSTRUCTION(RERAISE) {
    Value exception = inputs[step->argument], place = inputs[0];
    if (!is_exception(exception))
        return general_wrong_operand("raised exception", exception);
    if (step->argument) {
        if (!is_small_int(place) || (uint64_t)small_int_value(place) >= frame->translation->step_count)
            return general_wrong_operand("place in the code", place);
        frame->step = &frame->translation->steps[small_int_value(place)];
    }
    return reraise(exception);
}

INSTRUCTION(PUSH_EXC_INFO) {
    Value exception = inputs[0];
    if (!is_exception(exception))
        return general_wrong_operand("raised exception", exception);
    inputs[0] = vm.handled->value ? vm.handled->value : NONE;
    inputs[1] = exception;
    vm.handled->value = retain(exception);
    return NONE;
}

INSTRUCTION(POP_EXCEPT) {
    if (inputs[0] != NONE && !is_exception(inputs[0]))
        return general_wrong_operand("raised exception", inputs[0]);
    replace_taking(&vm.handled->value, retain(inputs[0]));
    return NONE;
}

INSTRUCTION(CHECK_EXC_MATCH) {
    return bool_from_answer(exception_matches(inputs[0], inputs[1]));
}

INSTRUCTION(CHECK_EG_MATCH) {
    if (inputs[0] != NONE && !is_exception(inputs[0]))
        return general_wrong_operand("raised exception", inputs[0]);
    Value match, rest;
    if (!exception_group_match(inputs[0], inputs[1], &match, &rest))
        return RAISED;
    if (match != NONE)
        replace_taking(&vm.handled->value, retain(match));
    replace_taking(&inputs[0], rest);
    replace_taking(&inputs[1], match);
    return NONE;
}

/* Replaces the manager with its bound exit method and what entering it gives. */
static Value enter_manager(Value *inputs, Value enter_name, Value exit_name, const char *kind) {
    OWNED Value enter = attribute_find_special(inputs[0], enter_name);
    if (!enter)
        return raise_error(&TypeError, "'%T' object does not support the %s protocol", inputs[0], kind);
    OWNED Value leave = enter == RAISED ? RAISED : attribute_find_special(inputs[0], exit_name);
    if (!leave)
        return raise_error(&TypeError, "'%T' object does not support the %s protocol (missed %S method)",
                           inputs[0], kind, exit_name);
    Value entered = leave == RAISED ? RAISED : call_value(enter, NO_ARGUMENTS);
    if (entered == RAISED)
        return RAISED;
    replace_taking(&inputs[0], value_move(&leave));
    inputs[1] = entered;
    return NONE;
}

INSTRUCTION(BEFORE_WITH) {
    return enter_manager(inputs, NAME("__enter__"), NAME("__exit__"), "context manager");
}

INSTRUCTION(BEFORE_ASYNC_WITH) {
    return enter_manager(inputs, NAME("__aenter__"), NAME("__aexit__"), "asynchronous context manager");
}

/* The stack has the exit method, a place in the code, the exception handled before, and the new one. */
INSTRUCTION(WITH_EXCEPT_START) {
    Value exception = inputs[3];
    if (!is_exception(exception))
        return general_wrong_operand("raised exception", exception);
    OWNED Value traceback = retain(AS(ExceptionObject, exception)->traceback);
    return call_value(inputs[0],
                      ARGUMENTS(value_of(type_of(exception)), exception, traceback ? traceback : NONE));
}
