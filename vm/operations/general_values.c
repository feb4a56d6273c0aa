/* Instructions that test, convert and format values, make functions, and call intrinsics. */
#include "compile/compile.h"
#include "vm/classes/descriptor.h"
#include "vm/interpreter/generator.h"
#include "vm/load/import.h"
#include "vm/modules/sys.h"
#include "vm/operations/general.h"
#include "vm/text/format.h"
#include "vm/typing/typing.h"

INSTRUCTION(UNARY_INVERT) {
    return operate_invert(inputs[0]);
}

INSTRUCTION(CONTAINS_OP) {
    Answer contains = item_contains(inputs[1], inputs[0]);
    return contains == ANSWER_RAISED ? RAISED : bool_from(contains != (step->argument != 0));
}

INSTRUCTION(CONVERT_VALUE) {
    static const UnarySlot conversions[] = {
        [CONVERT_STR] = value_str, [CONVERT_REPR] = value_repr, [CONVERT_ASCII] = value_ascii};
    return conversions[step->argument](inputs[0]);
}

static Value format_field(Value value, Value spec) {
    Value text = format_exact(value, spec);
    return text ? text : value_format(value, spec);
}

INSTRUCTION(FORMAT_SIMPLE) {
    return is_exact(inputs[0], &str_type) ? retain(inputs[0]) : format_field(inputs[0], ABSENT);
}

INSTRUCTION(FORMAT_WITH_SPEC) {
    return is_str(inputs[1]) ? format_field(inputs[0], inputs[1]) : general_wrong_operand("str", inputs[1]);
}

INSTRUCTION(BUILD_STRING) {
    for (size_t i = 0; i < step->argument; i++) {
        if (!is_str(inputs[i]))
            return general_wrong_operand("str", inputs[i]);
    }
    return str_concatenate(inputs, step->argument);
}

INSTRUCTION(DELETE_ATTR) {
    return none_or_raised(attribute_set(inputs[0], step->constant, ABSENT));
}

INSTRUCTION(LOAD_SUPER_ATTR) {
    bool had_arguments = step->argument & 2;
    OWNED Value proxy = call_value(inputs[0], &(Arguments){inputs + 1, had_arguments ? 2 : 0, NULL});
    return proxy == RAISED ? RAISED : attribute_get(proxy, step->constant);
}

/* Functions */

INSTRUCTION(MAKE_FUNCTION) {
    if (!is_exact(inputs[0], &code_type))
        return general_wrong_operand("code object", inputs[0]);
    return function_new(inputs[0], frame->function->globals);
}

static Value set_field(Value function, Value *field, Value value, bool acceptable, const char *expected) {
    if (!acceptable)
        return general_wrong_operand(expected, value);
    replace_taking(field, retain(value));
    return retain(function);
}

INSTRUCTION(SET_FUNCTION_ATTRIBUTE) {
    Value value = inputs[0], target = inputs[1];
    if (!is_function(target))
        return general_wrong_operand("function", target);
    Function *function = AS(Function, target);
    switch (step->argument) {
    case FUNCTION_DEFAULTS:
        return set_field(target, &function->defaults, value, is_tuple(value), "tuple");
    case FUNCTION_KWDEFAULTS:
        return set_field(target, &function->keyword_defaults, value, is_dict(value), "dict");
    case FUNCTION_ANNOTATIONS:
        return set_field(target, &function->annotations, value, is_tuple(value) || is_dict(value), "tuple");
    default:
        return set_field(target, &function->closure, value, function_closure_fits(function->code, value),
                         "tuple with a cell for each free variable");
    }
}

/* Intrinsics */

static Value display(Value value) {
    Value hook = sys_get("displayhook");
    return hook ? call_value(hook, ARGUMENTS(value)) : raise_error(&RuntimeError, "lost sys.displayhook");
}

/* A generator that lets a StopIteration out would seem to have returned. */
static Value disguise_stop_iteration(const Frame *frame, Value exception) {
    uint32_t flags = frame_code(frame)->flags;
    bool is_async = flags & CODE_ASYNC_GENERATOR;
    bool stops_async = is_async && has_type(exception, &StopAsyncIteration);
    if (!stops_async && !has_type(exception, &StopIteration))
        return retain(exception);
    const char *kind = is_async ? "async generator" : flags & CODE_COROUTINE ? "coroutine" : "generator";
    error_restore_taking(retain(exception));
    raise_error_from_pending(&RuntimeError, "%s raised %s", kind,
                             stops_async ? "StopAsyncIteration" : "StopIteration");
    return error_take();
}

static Value import_everything(Frame *frame, Value module) {
    if (!frame->namespace)
        return raise_error(&SystemError, "no locals found during 'import *'");
    return none_or_raised(import_star(module, frame->namespace));
}

static bool is_tuple_of(Value value, ptrdiff_t length) {
    return is_tuple(value) && tuple_length(value) == length;
}

INSTRUCTION(CALL_INTRINSIC_1) {
    Value value = inputs[0];
    switch (step->argument) {
    case INTRINSIC_PRINT:
        return display(value);
    case INTRINSIC_IMPORT_STAR:
        return import_everything(frame, value);
    case INTRINSIC_STOPITERATION_ERROR:
        return disguise_stop_iteration(frame, value);
    case INTRINSIC_ASYNC_GEN_WRAP:
        return async_generator_wrap(value);
    case INTRINSIC_UNARY_POSITIVE:
        return operate_positive(value);
    case INTRINSIC_LIST_TO_TUPLE:
        return tuple_from_iterable(value);
    case INTRINSIC_TYPEVAR:
        return is_str(value) ? typing_type_var_new(value, ABSENT, ABSENT)
                             : general_wrong_operand("str", value);
    case INTRINSIC_PARAMSPEC:
        return is_str(value) ? typing_param_spec_new(value) : general_wrong_operand("str", value);
    case INTRINSIC_TYPEVARTUPLE:
        return is_str(value) ? typing_type_var_tuple_new(value) : general_wrong_operand("str", value);
    case INTRINSIC_SUBSCRIPT_GENERIC:
        return is_tuple(value) ? typing_subscript_generic(value) : general_wrong_operand("tuple", value);
    case INTRINSIC_TYPEALIAS:
        return is_tuple_of(value, 3) ? typing_alias_new(value)
                                     : general_wrong_operand("tuple of three", value);
    default:
        return raise_error(&SystemError, "invalid intrinsic function");
    }
}

INSTRUCTION(CALL_INTRINSIC_2) {
    Value first = inputs[0], second = inputs[1];
    switch (step->argument) {
    case INTRINSIC_PREP_RERAISE_STAR:
        if (!is_exception(first))
            return general_wrong_operand("raised exception", first);
        return is_list(second) ? exception_group_combine(first, second)
                               : general_wrong_operand("list", second);
    case INTRINSIC_TYPEVAR_WITH_BOUND:
        return is_str(first) ? typing_type_var_new(first, second, ABSENT)
                             : general_wrong_operand("str", first);
    case INTRINSIC_TYPEVAR_WITH_CONSTRAINTS:
        return is_str(first) ? typing_type_var_new(first, ABSENT, second)
                             : general_wrong_operand("str", first);
    case INTRINSIC_SET_FUNCTION_TYPE_PARAMS:
        if (!is_function(first))
            return general_wrong_operand("function", first);
        return set_field(first, &AS(Function, first)->type_parameters, second, is_tuple(second), "tuple");
    case INTRINSIC_SET_TYPEPARAM_DEFAULT:
        return typing_set_default(first, second);
    default:
        return raise_error(&SystemError, "invalid intrinsic function");
    }
}
