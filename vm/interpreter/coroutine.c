/* coroutine, and the iterators through which things are awaited. */
#include "compile/compile.h"
#include "vm/interpreter/generator.h"
#include "vm/runtime.h"

static bool is_coroutine_like(Value value) {
    return is_exact(value, &coroutine_type) ||
           (is_exact(value, &generator_type) &&
            (AS(CodeObject, AS(Generator, value)->code)->flags & CODE_ITERABLE_COROUTINE));
}

Value generator_awaitable_of(Value value) {
    if (is_coroutine_like(value))
        return retain(value);
    UnarySlot await = type_of(value)->slots.await;
    if (!await)
        return raise_error(&TypeError, "object %T can't be used in 'await' expression", value);
    OWNED Value iterator = await(value);
    if (iterator == RAISED)
        return RAISED;
    if (is_coroutine_like(iterator))
        return raise_error(&TypeError, "__await__() returned a coroutine");
    if (!is_iterator(iterator))
        return raise_error(&TypeError, "__await__() returned non-iterator of type '%T'", iterator);
    return value_move(&iterator);
}

/* Passes each method on to `target`. With a `fallback`, a StopAsyncIteration becomes that result. */
typedef struct {
    Object object;
    Value target, fallback;
} Relay;

extern Type coroutine_wrapper_type, anext_awaitable_type;

static Value relay_new(Type *type, Value target, Value fallback) {
    Relay *relay = object_new(type);
    relay->target = retain(target);
    relay->fallback = retain(fallback);
    return value_of(relay);
}

static Value relay(Relay *self, Value method, const Arguments *call) {
    OWNED Value iterator = generator_awaitable_of(self->target);
    if (iterator == RAISED)
        return RAISED;
    Value returned = ABSENT;
    Value result =
        method ? call_method(iterator, method, call) : generator_send_to(iterator, NONE, &returned);
    if (result == RAISED && self->fallback && error_catch(&StopAsyncIteration))
        return raise_with_value(&StopIteration, self->fallback);
    return generator_result_taking(result, returned);
}

static Value relay_next(Value self) {
    return relay(AS(Relay, self), ABSENT, NULL);
}

METHOD(Relay, send, POSITIONAL(VALUE, "value")) {
    return relay(self, args[0].value == NONE ? ABSENT : NAME("send"), ARGUMENTS(args[0].value));
}

METHOD(Relay, throw, REST("exception")) {
    return relay(self, NAME("throw"), &(Arguments){args[0].rest.values, args[0].rest.count, NULL});
}

METHOD(Relay, close) {
    return relay(self, NAME("close"), NO_ARGUMENTS);
}

static const Member relay_members[] = {NATIVE(Relay, close), NATIVE(Relay, send), NATIVE(Relay, throw), {0}};

BUILTIN_TYPE(coroutine_wrapper_type, "coroutine_wrapper", .size = sizeof(Relay),
             .references = REFERENCES(Relay, target, fallback), .members = relay_members,
             .slots = {.iter = iter_self, .next = relay_next});

BUILTIN_TYPE(anext_awaitable_type, "anext_awaitable", .size = sizeof(Relay),
             .references = REFERENCES(Relay, target, fallback), .members = relay_members,
             .slots = {.iter = iter_self, .next = relay_next, .await = iter_self});

Value async_next_or(Value awaitable, Value fallback) {
    return relay_new(&anext_awaitable_type, awaitable, fallback);
}

static Value coroutine_await(Value self) {
    return relay_new(&coroutine_wrapper_type, self, ABSENT);
}

_Thread_local ptrdiff_t coroutine_origin_depth;

Value coroutine_trace_origin(const Frame *frame) {
    OWNED Value places = list_new();
    for (Frame *outer = frame->caller; outer && AS(List, places)->length < coroutine_origin_depth;
         outer = outer->caller) {
        const CodeObject *code = frame_code(outer);
        Value line = small_int(code_position(code, frame_origin(outer)->offset).line);
        list_append_taking(places, TUPLE_OF(code->filename, line, code->name));
    }
    return tuple_from_iterable(places);
}

static const Member coroutine_members[] = {
    COMPUTED("cr_await", generator_get_delegate, NULL),
    FIELD("cr_code", Generator, code),
    COMPUTED("cr_frame", generator_get_frame, NULL),
    FIELD("cr_origin", Generator, origin),
    COMPUTED("cr_running", generator_get_running, NULL),
    COMPUTED("cr_suspended", generator_get_suspended, NULL),
    MORE_MEMBERS(generator_resume_members),
    {0},
};

BUILTIN_TYPE(coroutine_type, "coroutine", GENERATOR_LAYOUT, .members = coroutine_members,
             .slots = {.finalize = generator_finalize, .repr = generator_repr, .await = coroutine_await});
