/* What generators, coroutines and asynchronous generators share, and the generator type itself. */
#include "vm/interpreter/generator.h"

#include "compile/compile.h"
#include "vm/interpreter/control.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/runtime.h"

static const char *kind_of(const Generator *generator) {
    const Type *type = object_type_of(generator);
    return type == &async_generator_type ? "async generator" : type->name;
}

static bool is_coroutine(const Generator *generator) {
    return object_type_of(generator) == &coroutine_type;
}

Value generator_new(Frame *frame) {
    const Translation *translation = frame->translation;
    uint32_t flags = translation->code->flags;
    Type *type = flags & CODE_COROUTINE         ? &coroutine_type
                 : flags & CODE_ASYNC_GENERATOR ? &async_generator_type
                                                : &generator_type;
    Generator *generator = object_allocate(&type->shape, sizeof(Generator) + translation->frame_size, true);
    *generator = (Generator){
        .object = generator->object,
        .name = retain(frame->function->name),
        .qualname = retain(frame->function->qualname),
        .code = retain_object(translation->code),
    };
    if (type == &coroutine_type && UNLIKELY(coroutine_origin_depth))
        generator->origin = coroutine_trace_origin(frame);
    Frame *moved = memcpy(generator->frame, frame, register_of_slot(translation->local_count));
    moved->caller = NULL;
    moved->exit = EXIT_GENERATOR_TO_C;
    if (moved->object)
        moved->object->frame = moved;
    return value_of(generator);
}

void generator_finish(Generator *generator) {
    generator_leave(generator, GENERATOR_FINISHED);
    generator->object.flags |= OBJECT_FINALIZED; /* nothing is left to close */
    release(value_move(&generator->handled.value));
    frame_clear(generator_frame(generator));
}

/* Ends a generator that is not running, without running it. */
static void abandon(Generator *generator) {
    Frame *frame = generator_frame(generator);
    generator->state = GENERATOR_FINISHED;
    frame->caller = NULL;
    release(value_move(&generator->handled.value));
    frame_release_stack(frame, 0);
    frame_clear(frame);
}

static bool is_waiting(const Generator *generator) {
    return generator->state <= GENERATOR_SUSPENDED;
}

/* The argument of the RESUME at which a suspended generator goes on. */
static unsigned resume_point(Generator *generator) {
    return generator_frame(generator)->step->variant;
}

Value generator_delegate(Generator *generator) {
    if (generator->state != GENERATOR_SUSPENDED ||
        (resume_point(generator) & RESUME_PLACE_MASK) <= RESUME_AFTER_YIELD)
        return ABSENT;
    Frame *frame = generator_frame(generator);
    uint32_t depth = frame_origin(frame)->depth;
    return depth ? frame_stack(frame)[depth - 1] : ABSENT;
}

/* With `sent` ABSENT, it raises the pending exception where the generator waits. */
static ALWAYS_INLINE Value resume(Generator *generator, Value sent, Value *returned) {
    if (UNLIKELY(vm.calls_left <= 0 ? !frame_raise_recursion_error() : !stack_has_room("")))
        return RAISED;
    Frame *frame = generator_enter(generator, vm.frame, EXIT_GENERATOR_TO_C);
    if (sent)
        step_deliver(frame->step, frame, retain(sent));
    Value result = interpreter_run(frame, sent ? frame->step + 1 : NULL);
    if (LIKELY(generator->state == GENERATOR_SUSPENDED) || result == RAISED)
        return result;
    *returned = result;
    return EXHAUSTED;
}

static Value refuse_running(const Generator *generator) {
    return raise_error(&ValueError, "%s already executing", kind_of(generator));
}

static Value refuse_reuse(void) {
    return raise_error(&RuntimeError, "cannot reuse already awaited coroutine");
}

Value generator_send(Generator *generator, Value sent, Value *returned) {
    if (LIKELY(generator_can_resume(generator, sent)))
        return resume(generator, sent, returned);
    if (generator->state == GENERATOR_CREATED)
        return raise_error(&TypeError, "can't send non-None value to a just-started %s", kind_of(generator));
    if (generator->state == GENERATOR_RUNNING)
        return refuse_running(generator);
    *returned = NONE;
    return is_coroutine(generator) ? refuse_reuse() : EXHAUSTED;
}

/* Turns the ways in which any iterator ends into those of generator_send. */
static Value catch_return(Value yielded, Value *returned) {
    if (is_item(yielded))
        return yielded;
    *returned = yielded == EXHAUSTED ? NONE : error_catch_stop_iteration();
    return *returned == RAISED ? RAISED : EXHAUSTED;
}

Value generator_send_to(Value receiver, Value sent, Value *returned) {
    if (is_generator_or_coroutine(receiver))
        return generator_send(AS(Generator, receiver), sent, returned);
    if (sent == NONE && is_iterator(receiver))
        return catch_return(type_of(receiver)->slots.next(receiver), returned);
    return catch_return(call_method(receiver, NAME("send"), ARGUMENTS(sent)), returned);
}

Value generator_result_taking(Value yielded, Value returned) {
    if (yielded != EXHAUSTED)
        return yielded;
    OWNED Value value = returned;
    return raise_with_value(&StopIteration, value == NONE ? ABSENT : value);
}

/* The pending exception gets the one that the generator is handling as its context. */
static Value raise_inside(Generator *generator, Value *returned) {
    if (generator->state == GENERATOR_FINISHED) {
        if (!is_coroutine(generator))
            return RAISED;
        error_clear();
        return refuse_reuse();
    }
    Value handled = generator->handled.value;
    if (handled && handled != NONE)
        exception_set_context(vm.raised, handled);
    return resume(generator, ABSENT, returned);
}

static Value instantiate_with(Value type, Value value) {
    if (has_type(value, AS(Type, type)))
        return retain(value);
    Value instance = value == NONE     ? call_value(type, NO_ARGUMENTS)
                     : is_tuple(value) ? call_unpacked(type, value, ABSENT)
                                       : call_value(type, ARGUMENTS(value));
    if (instance != RAISED && !is_exception(instance)) {
        raise_error(&TypeError, "calling %R should have returned an instance of BaseException, not %T", type,
                    instance);
        release(instance);
    }
    return vm.raised ? error_take() : instance;
}

/* Makes the arguments of throw() the pending exception. False if they are not valid. */
static bool make_pending(const Arguments *thrown) {
    Value kind = thrown->values[0];
    Value value = thrown->count > 1 ? thrown->values[1] : NONE,
          traceback = thrown->count > 2 ? thrown->values[2] : NONE;
    if (traceback != NONE && !is_exact(traceback, &traceback_type))
        return fail_with(&TypeError, "throw() third argument must be a traceback object");
    if (!is_exception(kind) && !is_exception_class(kind))
        return fail_with(&TypeError,
                         "exceptions must be classes or instances deriving from BaseException, not %T", kind);
    if (is_exception(kind) && value != NONE)
        return fail_with(&TypeError, "instance exception may not have a separate value");
    Value exception = is_exception(kind) ? retain(kind) : instantiate_with(kind, value);
    if (traceback != NONE)
        replace_taking(&AS(ExceptionObject, exception)->traceback, retain(traceback));
    error_restore_taking(exception);
    return true;
}

static bool close_delegate(Generator *generator, Value delegate) {
    if (!stack_has_room(""))
        return false;
    generator->state = GENERATOR_RUNNING;
    OWNED Value result = ABSENT;
    if (is_generator_or_coroutine(delegate)) {
        result = generator_close(AS(Generator, delegate));
    } else {
        OWNED Value close = attribute_find(delegate, NAME("close"));
        if (close == RAISED)
            error_report_unraisable(delegate);
        else if (close)
            result = call_value(close, NO_ARGUMENTS);
    }
    generator->state = GENERATOR_SUSPENDED;
    return result != RAISED;
}

/* The generator counts as running meanwhile, so that tracebacks pass through it. */
static Value throw_through(Generator *generator, Value delegate, Value method, const Arguments *thrown,
                           bool closes) {
    if (!stack_has_room(""))
        return RAISED;
    Value returned = ABSENT, yielded;
    HandledException *handled = vm.handled;
    generator_enter(generator, vm.frame, EXIT_GENERATOR_TO_C);
    vm.handled = handled;
    if (method)
        yielded = call_value(method, thrown);
    else
        yielded = generator_throw(AS(Generator, delegate), thrown, closes, &returned);
    generator_leave(generator, GENERATOR_SUSPENDED);
    return generator_result_taking(yielded, returned);
}

static bool is_generator_exit(Value thrown) {
    return type_is_subtype(is_type(thrown) ? AS(Type, thrown) : type_of(thrown), &GeneratorExit);
}

Value generator_throw(Generator *generator, const Arguments *thrown, bool closes_delegate, Value *returned) {
    if (generator->state == GENERATOR_RUNNING)
        return refuse_running(generator);
    OWNED Value delegate = retain(generator_delegate(generator));
    if (delegate && closes_delegate && is_generator_exit(thrown->values[0])) {
        if (!close_delegate(generator, delegate))
            return raise_inside(generator, returned);
    } else if (delegate) {
        bool is_native = is_generator_or_coroutine(delegate);
        OWNED Value method = is_native ? ABSENT : attribute_find(delegate, NAME("throw"));
        if (method == RAISED)
            return RAISED;
        if (generator->state != GENERATOR_SUSPENDED)
            return generator_throw(generator, thrown, closes_delegate, returned);
        if (is_native || method) {
            Value yielded = throw_through(generator, delegate, method, thrown, closes_delegate);
            return yielded == RAISED ? raise_inside(generator, returned) : yielded;
        }
    }
    return make_pending(thrown) ? raise_inside(generator, returned) : RAISED;
}

static bool has_nothing_to_clean_up(Generator *generator) {
    return generator->state == GENERATOR_CREATED || (resume_point(generator) & RESUME_OUTSIDE_TRY);
}

Value generator_close(Generator *generator) {
    if (generator->state == GENERATOR_RUNNING)
        return refuse_running(generator);
    if (generator->state == GENERATOR_FINISHED)
        return NONE;
    OWNED Value delegate = retain(generator_delegate(generator));
    if (!delegate || close_delegate(generator, delegate)) {
        if (has_nothing_to_clean_up(generator)) {
            abandon(generator);
            return NONE;
        }
        raise_with_value(&GeneratorExit, ABSENT);
    }
    Value returned = ABSENT;
    OWNED Value yielded = raise_inside(generator, &returned);
    if (is_item(yielded))
        return raise_error(&RuntimeError, "%s ignored GeneratorExit", kind_of(generator));
    return yielded == EXHAUSTED ? returned : none_or_raised(error_catch(&GeneratorExit));
}

/* Slots */

Value generator_next(Value self) {
    Value returned = NONE;
    Value yielded = generator_send(AS(Generator, self), NONE, &returned);
    return LIKELY(returned == NONE) ? yielded : generator_result_taking(yielded, returned);
}

/* The library's version also tells where the coroutine was made. */
static void warn_never_awaited(Generator *coroutine) {
    OWNED Value warnings = coroutine->origin && sys_settings.library && !vm.finalizing
                               ? import_module("warnings")
                               : retain(dict_lookup_name(vm.modules, NAME("warnings")));
    if (warnings && warnings != RAISED && is_module(warnings)) {
        release(call_method(warnings, NAME("_warn_unawaited_coroutine"), ARGUMENTS(value_of(coroutine))));
        if (!vm.raised || error_matches(&RuntimeWarning))
            return;
    }
    if (vm.raised)
        error_report_unraisable(value_of(coroutine));
    error_warn(&RuntimeWarning, "coroutine '%S' was never awaited", coroutine->qualname);
}

void generator_finalize(Value self) {
    Generator *generator = AS(Generator, self);
    if (!is_waiting(generator))
        return;
    if (!is_coroutine(generator) && generator->finalizer && !generator->closed) {
        release(call_value(generator->finalizer, ARGUMENTS(self)));
    } else if (is_coroutine(generator) && generator->state == GENERATOR_CREATED) {
        warn_never_awaited(generator);
    } else {
        release(generator_close(generator));
    }
    if (vm.raised)
        error_report_unraisable(self);
}

void generator_traverse(Value self, Visitor visit) {
    Generator *generator = AS(Generator, self);
    if (!is_waiting(generator))
        return;
    Frame *frame = generator_frame(generator);
    const Origin *origin = frame_origin(frame);
    visit(generator->handled.value);
    frame_traverse(frame, visit);
    for (uint32_t slot = 0; slot < origin->depth; slot++) {
        if (origin_holds(origin, slot))
            visit(frame_stack(frame)[slot]);
    }
}

void generator_clear(Value self) {
    if (is_waiting(AS(Generator, self)))
        abandon(AS(Generator, self));
}

Value generator_repr(Value self) {
    return str_from_format("<%T object %S at %p>", self, AS(Generator, self)->qualname, object_of(self));
}

/* Members */

Value generator_get_frame(Value self) {
    Generator *generator = AS(Generator, self);
    return generator->state == GENERATOR_FINISHED ? NONE : frame_object(generator_frame(generator));
}

Value generator_get_running(Value self) {
    return bool_from(AS(Generator, self)->state == GENERATOR_RUNNING);
}

Value generator_get_suspended(Value self) {
    return bool_from(AS(Generator, self)->state == GENERATOR_SUSPENDED);
}

Value generator_get_delegate(Value self) {
    Value delegate = generator_delegate(AS(Generator, self));
    return delegate ? retain(delegate) : NONE;
}

static bool set_text(Value *field, Value value, const char *attribute) {
    if (!value || !is_str(value))
        return fail_with(&TypeError, "%s must be set to a string object", attribute);
    replace_taking(field, retain(value));
    return true;
}

static Value get_name(Value self) {
    return retain(AS(Generator, self)->name);
}

static bool set_name(Value self, Value value) {
    return set_text(&AS(Generator, self)->name, value, "__name__");
}

static Value get_qualname(Value self) {
    return retain(AS(Generator, self)->qualname);
}

static bool set_qualname(Value self, Value value) {
    return set_text(&AS(Generator, self)->qualname, value, "__qualname__");
}

bool generator_check_throw(const char *method, const Arguments *thrown) {
    if (thrown->count < 1 || thrown->count > 3)
        return fail_with(&TypeError, "%s expected at %s, got %zu", method,
                         thrown->count ? "most 3 arguments" : "least 1 argument", thrown->count);
    return thrown->count == 1 ||
           error_warn(
               &DeprecationWarning,
               "the (type, exc, tb) signature of %s() is deprecated, use the single-arg signature instead.",
               method);
}

METHOD(Generator, send, POSITIONAL(VALUE, "value")) {
    Value returned = ABSENT;
    Value yielded = generator_send(self, args[0].value, &returned);
    return generator_result_taking(yielded, returned);
}

METHOD(Generator, throw, REST("exception")) {
    Arguments thrown = {args[0].rest.values, args[0].rest.count, NULL};
    Value returned = ABSENT;
    Value yielded =
        generator_check_throw("throw", &thrown) ? generator_throw(self, &thrown, true, &returned) : RAISED;
    return generator_result_taking(yielded, returned);
}

METHOD(Generator, close) {
    return generator_close(self);
}

const Member generator_name_members[] = {
    COMPUTED("__name__", get_name, set_name),
    COMPUTED("__qualname__", get_qualname, set_qualname),
    MORE_MEMBERS(generic_alias_members),
    {0},
};

const Member generator_resume_members[] = {
    NATIVE(Generator, close),
    NATIVE(Generator, send),
    NATIVE(Generator, throw),
    MORE_MEMBERS(generator_name_members),
    {0},
};

static const Member generator_members[] = {
    FIELD("gi_code", Generator, code),
    COMPUTED("gi_frame", generator_get_frame, NULL),
    COMPUTED("gi_running", generator_get_running, NULL),
    COMPUTED("gi_suspended", generator_get_suspended, NULL),
    COMPUTED("gi_yieldfrom", generator_get_delegate, NULL),
    MORE_MEMBERS(generator_resume_members),
    {0},
};

BUILTIN_TYPE(generator_type, "generator", GENERATOR_LAYOUT, .members = generator_members,
             .slots = {.finalize = generator_finalize,
                       .repr = generator_repr,
                       .iter = iter_self,
                       .next = generator_next});
