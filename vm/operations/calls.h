/* Calls and returns.
 *
 * From register `left` on, a call finds the callable, self or ABSENT, and `right` arguments. It owns them
 * all, and has moved or released them by the time that anything is raised. Each operation suits one kind of
 * callable, and turns the step into another when it meets another kind. */
#pragma once

#include "vm/builtins/builtins.h"
#include "vm/classes/descriptor.h"
#include "vm/classes/shape.h"
#include "vm/containers/sequence.h"
#include "vm/operations/operation.h"

typedef struct {
    Value callable;
    Value *values; /* self, if there is one, and the arguments */
    size_t count;
} CallSite;

static ALWAYS_INLINE CallSite call_site(const Step *step, Frame *frame, unsigned mode) {
    Value *base = frame_register(frame, step->left);
    size_t has_self = !(mode & WITHOUT_SELF) && base[1];
    return (CallSite){base[0], base + 2 - has_self, step->right + has_self};
}

static ALWAYS_INLINE void release_site(CallSite site) {
    release(site.callable);
    for (size_t i = 0; i < site.count; i++)
        release(site.values[i]);
}

static ALWAYS_INLINE Cursor conclude_call(Step *step, Frame *frame, unsigned mode, Value result) {
    if (UNLIKELY(result == RAISED))
        return control_unwind(step, frame);
    if (mode & DISCARDS_RESULT) {
        release(result);
        return proceed(step, frame);
    }
    return produce(step, frame, mode, result);
}

/* The function's translation, if `count` positional arguments can simply be moved into a new frame. */
static ALWAYS_INLINE Translation *translation_taking_exactly(Value function, size_t count) {
    Translation *translation = function_code(AS(Function, function))->translation;
    return LIKELY(translation) && LIKELY(translation->exact_count == count) && frame_has_room(translation)
               ? translation
               : NULL;
}

static ALWAYS_INLINE Frame *frame_from_site(CallSite site, Translation *translation) {
    Frame *callee = frame_reserve_taking(AS(Function, site.callable), translation, site.count);
    for (size_t i = 0; i < site.count; i++) {
        Value argument = site.values[i];
        KEEP_SCALAR(argument);
        callee->registers[i] = argument;
    }
    return callee;
}

/* The __init__ of a class whose instances are made by running just that, if it is a Python function. */
static Value plain_initializer(Value callable) {
    if (type_of(callable)->slots.call != type_type.slots.call)
        return ABSENT;
    Type *type = AS(Type, callable);
    if (type->slots.construct != object_type.slots.construct ||
        (type->flags & (TYPE_CLASS | TYPE_ABSTRACT)) != TYPE_CLASS)
        return ABSENT;
    Value initializer = type_lookup(type, NAME("__init__"));
    return is_function(initializer) ? initializer : ABSENT;
}

/* Calls anything, and then releases the site, which `call` may borrow from. */
SLOW_PATH call_generally(Step *step, Frame *frame, const CallSite *site, const Arguments *call) {
    frame->step = step;
    Value function = site->callable, self = ABSENT, instance = ABSENT;
    if (is_exact(function, &bound_method_type)) {
        self = AS(BoundMethod, function)->self;
        function = AS(BoundMethod, function)->function;
    } else if (!is_function(function) && (function = plain_initializer(site->callable))) {
        self = instance = value_of(object_new(AS(Type, site->callable)));
    }
    if (!is_function(function)) {
        Value result = call_value(site->callable, call);
        release_site(*site);
        return conclude_call(step, frame, step->mode, result);
    }
    Frame *callee = frame_bind(AS(Function, function), self, call);
    release_site(*site);
    if (!callee) {
        release(instance);
        return control_unwind(step, frame);
    }
    callee->result = instance;
    return control_enter(callee, frame, instance ? EXIT_TO_CONSTRUCTOR : EXIT_TO_CALL);
}

static ALWAYS_INLINE bool is_native_method_of_self(CallSite site) {
    return is_exact(site.callable, &native_method_type) && site.count &&
           has_type(site.values[0], AS(NativeFunction, site.callable)->owner);
}

static ALWAYS_INLINE bool is_list_append(CallSite site) {
    return site.callable == builtin_list_append && site.count == 2 && is_exact(site.values[0], &list_type);
}

/* A builtin type whose constructor does all the work, as that of int or range does. */
static ALWAYS_INLINE bool is_simple_builtin_class(Value callable) {
    const Type *type = AS(Type, callable);
    return is_exact(callable, &type_type) && !(type->flags & TYPE_CLASS) && type != &object_type &&
           type->slots.construct && type->slots.initialize == object_type.slots.initialize;
}

static ALWAYS_INLINE bool is_type_query(CallSite site) {
    return site.callable == value_of(&type_type) && site.count == 1;
}

/* Looks through a bound method, whose `self` takes the free register before the arguments. The site then
 * borrows. */
static ALWAYS_INLINE CallSite unbound_site(const Step *step, CallSite site) {
    if (!is_exact(site.callable, &bound_method_type) || site.count != (size_t)step->right)
        return site;
    return (CallSite){AS(BoundMethod, site.callable)->function, site.values - 1, site.count + 1};
}

/* The translation of a Python function whose defaults make up for the arguments that the site lacks. */
static ALWAYS_INLINE Translation *translation_with_defaults(CallSite site) {
    if (!is_function(site.callable))
        return NULL;
    const Function *function = AS(Function, site.callable);
    Translation *translation = function_code(function)->translation;
    if (!translation || !frame_has_room(translation))
        return NULL;
    size_t missing = translation->exact_count - site.count;
    return missing <= (size_t)(function->defaults ? tuple_length(function->defaults) : 0) ? translation
                                                                                          : NULL;
}

static Operation operation_for_site(Step *step, CallSite site) {
    if (is_function(site.callable) && translation_taking_exactly(site.callable, site.count))
        return OPERATION_call;
    if (translation_with_defaults(unbound_site(step, site)))
        return OPERATION_call_with_defaults;
    if (is_simple_builtin_class(site.callable) || is_type_query(site))
        return OPERATION_call_builtin_class;
    if (is_exact(site.callable, &native_function_type))
        return site.callable == builtin_length && site.count == 1 ? OPERATION_call_length
                                                                  : OPERATION_call_native;
    if (is_native_method_of_self(site))
        return is_list_append(site) ? OPERATION_call_append : OPERATION_call_native_method;
    bool has_self = site.count > (size_t)step->right;
    if (is_exact(site.callable, &type_type) && !has_self && (AS(Type, site.callable)->flags & TYPE_CLASS)) {
        Value initializer = plain_initializer(site.callable);
        Shape *shape = &AS(Type, site.callable)->shape;
        if (initializer && translation_taking_exactly(initializer, site.count + 1) && shape_version(shape)) {
            step->version = shape->version;
            step->cache = initializer;
            return OPERATION_call_class;
        }
    }
    return OPERATION_call_object;
}

SLOW_PATH call_other_kind(Step *step, Frame *frame) {
    CallSite site = call_site(step, frame, step->mode);
    Operation suited = operation_for_site(step, site);
    step_become(step, suited);
    if (suited != OPERATION_call_object)
        return (Cursor){step, frame};
    step->variant = step->cache == site.callable ? UINT8_MAX : 0;
    step->cache = site.callable;
    return call_generally(step, frame, &site, &(Arguments){site.values, site.count, NULL});
}

/* `cache` is only compared. `variant` counts down the calls until the callable is looked at afresh. */
SLOW_PATH call_object(Step *step, Frame *frame) {
    CallSite site = call_site(step, frame, step->mode);
    if (site.callable != step->cache || !step->variant--)
        return call_other_kind(step, frame);
    return call_generally(step, frame, &site, &(Arguments){site.values, site.count, NULL});
}

OPERATION(call_object) {
    return call_object(step, frame);
}

OPERATION(call) {
    CallSite site = call_site(step, frame, mode);
    Translation *translation =
        LIKELY(is_function(site.callable)) ? translation_taking_exactly(site.callable, site.count) : NULL;
    if (UNLIKELY(!translation))
        return call_other_kind(step, frame);
    frame->step = step;
    return control_enter(frame_from_site(site, translation), frame, EXIT_TO_CALL);
}

/* A Python function or a bound one, whose last arguments may be left out. */
OPERATION(call_with_defaults) {
    CallSite given = call_site(step, frame, mode), site = unbound_site(step, given);
    Translation *translation = translation_with_defaults(site);
    if (UNLIKELY(!translation))
        return call_other_kind(step, frame);
    frame->step = step;
    if (site.callable != given.callable) {
        retain(site.callable);
        site.values[0] = retain(AS(BoundMethod, given.callable)->self);
    }
    Frame *callee = frame_from_site(site, translation);
    Value defaults = callee->function->defaults;
    for (size_t i = site.count; i < translation->exact_count; i++)
        callee->registers[i] =
            retain(tuple_items(defaults)[tuple_length(defaults) - (translation->exact_count - i)]);
    if (site.callable != given.callable)
        release(given.callable);
    return control_enter(callee, frame, EXIT_TO_CALL);
}

OPERATION(call_builtin_class) {
    CallSite site = call_site(step, frame, mode);
    frame->step = step;
    Value result;
    if (is_type_query(site))
        result = retain_object(type_of(site.values[0]));
    else if (LIKELY(is_simple_builtin_class(site.callable)))
        result = AS(Type, site.callable)
                     ->slots.construct(site.callable, &(Arguments){site.values, site.count, NULL});
    else
        return call_other_kind(step, frame);
    release_site(site);
    return conclude_call(step, frame, mode, result);
}

OPERATION(call_native) {
    CallSite site = call_site(step, frame, mode);
    if (UNLIKELY(!is_exact(site.callable, &native_function_type)))
        return call_other_kind(step, frame);
    frame->step = step;
    const NativeFunction *function = AS(NativeFunction, site.callable);
    Value result = function->native->entry(function->self, &(Arguments){site.values, site.count, NULL});
    release_site(site);
    return conclude_call(step, frame, mode, result);
}

OPERATION(call_native_method) {
    CallSite site = call_site(step, frame, mode);
    if (UNLIKELY(!is_native_method_of_self(site)))
        return call_other_kind(step, frame);
    frame->step = step;
    CallSlot entry = AS(NativeFunction, site.callable)->native->entry;
    Value result = entry(site.values[0], &(Arguments){site.values + 1, site.count - 1, NULL});
    release_site(site);
    return conclude_call(step, frame, mode, result);
}

OPERATION(call_length) {
    CallSite site = call_site(step, frame, mode);
    if (UNLIKELY(site.callable != builtin_length || site.count != 1))
        return call_other_kind(step, frame);
    frame->step = step;
    Value sized = site.values[0];
    ptrdiff_t length = is_exact_sequence(sized)     ? sequence_length(sized)
                       : is_exact(sized, &str_type) ? (ptrdiff_t)AS(Str, sized)->length
                                                    : value_length(sized);
    release_object(object_of(site.callable));
    release(sized);
    return conclude_call(step, frame, mode, length < 0 ? RAISED : int_from(length));
}

OPERATION(call_append) {
    CallSite site = call_site(step, frame, mode);
    if (UNLIKELY(!is_list_append(site)))
        return call_other_kind(step, frame);
    list_append_taking(site.values[0], site.values[1]);
    release_object(object_of(site.callable));
    release_object(object_of(site.values[0]));
    return conclude_call(step, frame, mode, NONE);
}

/* `cache` is the __init__ of the class whose version is `version`. */
OPERATION(call_class) {
    CallSite site = call_site(step, frame, mode);
    Type *type = AS(Type, site.callable);
    if (UNLIKELY(!is_exact(site.callable, &type_type) || type->shape.version != step->version ||
                 site.count != (size_t)step->right))
        return call_other_kind(step, frame);
    Translation *translation = translation_taking_exactly(step->cache, site.count + 1);
    if (UNLIKELY(!translation))
        return call_other_kind(step, frame);
    frame->step = step;
    Value instance = site.values[-1] = value_of(object_new(type));
    release_object(type);
    Frame *callee =
        frame_from_site((CallSite){retain(step->cache), site.values - 1, site.count + 1}, translation);
    callee->result = retain(instance);
    return control_enter(callee, frame, EXIT_TO_CONSTRUCTOR);
}

SLOW_PATH refuse_call(Step *step, Frame *frame, const CallSite *site) {
    release_site(*site);
    return control_unwind(step, frame);
}

static bool are_keywords(Value names, size_t most) {
    if (!is_exact(names, &tuple_type) || (size_t)tuple_length(names) > most)
        return false;
    for (ptrdiff_t i = 0; i < tuple_length(names); i++) {
        if (!is_str(tuple_items(names)[i]))
            return false;
    }
    return true;
}

/* A tuple of keywords follows the arguments. */
SLOW_PATH call_with_keywords(Step *step, Frame *frame) {
    CallSite site = call_site(step, frame, step->mode);
    size_t count = site.count++;
    Value names = site.values[count];
    if (!are_keywords(names, step->right)) {
        general_wrong_operand("tuple of keywords", names);
        return refuse_call(step, frame, &site);
    }
    Arguments call = {site.values, count - tuple_length(names),
                      tuple_length(names) ? AS(Tuple, names) : NULL};
    return call_generally(step, frame, &site, &call);
}

OPERATION(call_with_keywords) {
    return call_with_keywords(step, frame);
}

/* The arguments are an iterable, and perhaps a dict of keywords. */
SLOW_PATH call_unpacking(Step *step, Frame *frame) {
    frame->step = step;
    CallSite site = call_site(step, frame, step->mode);
    Value *inputs = frame_register(frame, step->left) + 2;
    Arguments call;
    if (!general_flatten_arguments(site.callable, &inputs[0], step->right == 2 ? &inputs[1] : NULL, &call))
        return refuse_call(step, frame, &site);
    return call_generally(step, frame, &site, &call);
}

OPERATION(call_unpacking) {
    return call_unpacking(step, frame);
}

/* Returns `left` or `constant` from a frame of `argument` locals. */
OPERATION(return_value) {
    Value result = mode & CONSTANT_RIGHT ? retain(step->constant) : take_left_operand(step, frame, mode);
    frame->step = step;
    if (UNLIKELY(frame->exit > EXIT_TO_STORE || frame->object || frame->namespace))
        return control_return_taking(frame, result);
    frame_unlink(frame);
    frame_release_locals(frame, step->argument);
    vm.frames_top = (char *)frame;
    Frame *caller = frame->caller;
    if (frame->exit != EXIT_TO_CALL) {
        if (frame->exit == EXIT_TO_C)
            return control_leave(frame, result);
        if (frame->exit != EXIT_TO_CONSTRUCTOR || result != NONE)
            return control_deliver_taking(frame, result);
        result = frame->result;
    }
    step_deliver(caller->step, caller, result);
    return proceed(caller->step, caller);
}
