/* async_generator. Each of its methods gives a request: an awaitable that drives the generator's frame
 * through its awaits as far as its next yield. */
#include "vm/interpreter/generator.h"
#include "vm/runtime.h"

_Thread_local Value async_generator_first_iteration_hook, async_generator_finalizer_hook;

void async_generator_end_thread(void) {
    release(value_move(&async_generator_first_iteration_hook));
    release(value_move(&async_generator_finalizer_hook));
}

typedef struct {
    Object object;
    Value value;
} Yielded;

BUILTIN_TYPE(yielded_type, "async_generator_wrapped_value", .size = sizeof(Yielded),
             .references = REFERENCES(Yielded, value, value));

Value async_generator_wrap(Value value) {
    Yielded *yielded = object_new(&yielded_type);
    yielded->value = retain(value);
    return value_of(yielded);
}

typedef enum { REQUEST_SEND, REQUEST_THROW, REQUEST_CLOSE } RequestKind;
typedef enum { REQUEST_NEW, REQUEST_STARTED, REQUEST_DONE } RequestState;

typedef struct {
    Object object;
    Value generator;
    Value argument; /* the value to send, or a tuple of athrow()'s arguments */
    RequestKind kind;
    RequestState state;
} Request;

extern Type send_request_type, throw_request_type;

static const char *const request_names[] = {"asend", "athrow", "aclose"};

static bool call_hooks(Generator *generator) {
    if (generator->hooks_called)
        return true;
    generator->hooks_called = true;
    generator->finalizer = retain(async_generator_finalizer_hook);
    OWNED Value hook = retain(async_generator_first_iteration_hook);
    OWNED Value result = hook ? call_value(hook, ARGUMENTS(value_of(generator))) : NONE;
    return result != RAISED;
}

static Value request_new(Generator *generator, RequestKind kind, Value argument) {
    if (!call_hooks(generator))
        return RAISED;
    Request *request = object_new(kind == REQUEST_SEND ? &send_request_type : &throw_request_type);
    request->generator = retain_object(generator);
    request->argument = retain(argument);
    request->kind = kind;
    return value_of(request);
}

static bool request_begin(Request *request) {
    Generator *generator = AS(Generator, request->generator);
    bool sends = request->kind == REQUEST_SEND;
    if (request->state == REQUEST_DONE)
        return fail_with(&RuntimeError, "cannot reuse already awaited %s",
                         sends ? "__anext__()/asend()" : "aclose()/athrow()");
    if (request->state == REQUEST_NEW && generator->awaited) {
        request->state = REQUEST_DONE;
        return fail_with(&RuntimeError, "%s(): asynchronous generator is already running",
                         sends ? "anext" : request_names[request->kind]);
    }
    request->state = REQUEST_STARTED;
    generator->awaited = true;
    return true;
}

/* Passes on what an await inside the generator yields. Anything else ends the request. */
static Value request_conclude_taking(Request *request, Value outcome, Value returned) {
    release(returned);
    if (is_item(outcome) && !is_exact(outcome, &yielded_type))
        return outcome;
    Generator *generator = AS(Generator, request->generator);
    request->state = REQUEST_DONE;
    generator->awaited = false;
    if (is_item(outcome)) {
        OWNED Value yielded = outcome;
        if (request->kind == REQUEST_CLOSE)
            return raise_error(&RuntimeError, "async generator ignored GeneratorExit");
        return raise_with_value(&StopIteration, AS(Yielded, yielded)->value);
    }
    if (outcome == EXHAUSTED)
        raise_with_value(&StopAsyncIteration, ABSENT);
    if (!error_matches(&StopAsyncIteration) && !error_matches(&GeneratorExit))
        return RAISED;
    generator->closed = true;
    if (request->kind != REQUEST_CLOSE)
        return RAISED;
    error_clear();
    return raise_with_value(&StopIteration, ABSENT);
}

static Value request_throw_now(Request *request, const Arguments *thrown, bool closes_delegate) {
    Value returned = ABSENT;
    Value outcome = generator_throw(AS(Generator, request->generator), thrown, closes_delegate, &returned);
    return request_conclude_taking(request, outcome, returned);
}

/* The first step of athrow() or aclose(). */
static Value request_start_throwing(Request *request, Value sent) {
    Generator *generator = AS(Generator, request->generator);
    if (generator->state == GENERATOR_FINISHED || (generator->closed && !generator->awaited)) {
        request->state = REQUEST_DONE;
        return raise_with_value(generator->state == GENERATOR_FINISHED ? &StopIteration : &StopAsyncIteration,
                                ABSENT);
    }
    if (sent != NONE && !generator->awaited)
        return raise_error(&RuntimeError, "can't send non-None value to a just-started coroutine");
    if (!request_begin(request))
        return RAISED;
    if (request->kind == REQUEST_THROW)
        return request_throw_now(
            request, &(Arguments){tuple_items(request->argument), tuple_length(request->argument), NULL},
            false);
    generator->closed = true;
    return request_throw_now(request, ARGUMENTS(value_of(&GeneratorExit)), false);
}

static Value request_send(Request *request, Value sent) {
    if (request->state == REQUEST_NEW && request->kind != REQUEST_SEND)
        return request_start_throwing(request, sent);
    if (request->state == REQUEST_NEW && sent == NONE)
        sent = request->argument;
    if (!request_begin(request))
        return RAISED;
    Value returned = ABSENT;
    Value outcome = generator_send(AS(Generator, request->generator), sent, &returned);
    return request_conclude_taking(request, outcome, returned);
}

static Value request_next(Value self) {
    return request_send(AS(Request, self), NONE);
}

static void request_finalize(Value self) {
    const Request *request = AS(Request, self);
    if (request->state == REQUEST_NEW &&
        !error_warn(&RuntimeWarning, "coroutine method '%s' of %R was never awaited",
                    request_names[request->kind], AS(Generator, request->generator)->qualname))
        error_report_unraisable(self);
}

METHOD(Request, send, POSITIONAL(VALUE, "value")) {
    return request_send(self, args[0].value);
}

METHOD(Request, throw, REST("exception")) {
    Arguments thrown = {args[0].rest.values, args[0].rest.count, NULL};
    return generator_check_throw("throw", &thrown) && request_begin(self)
               ? request_throw_now(self, &thrown, true)
               : RAISED;
}

METHOD(Request, close) {
    if (self->state == REQUEST_DONE)
        return NONE;
    OWNED Value yielded =
        request_begin(self) ? request_throw_now(self, ARGUMENTS(value_of(&GeneratorExit)), true) : RAISED;
    if (yielded != RAISED)
        return raise_error(&RuntimeError, "coroutine ignored GeneratorExit");
    return none_or_raised(error_catch(&StopIteration) || error_catch(&StopAsyncIteration) ||
                          error_catch(&GeneratorExit));
}

static const Member request_members[] = {
    NATIVE(Request, close), NATIVE(Request, send), NATIVE(Request, throw), {0}};

#define REQUEST_LAYOUT                                                                                       \
    .size = sizeof(Request), .references = REFERENCES(Request, generator, argument),                         \
    .members = request_members,                                                                              \
    .slots = {.finalize = request_finalize, .iter = iter_self, .next = request_next, .await = iter_self}

BUILTIN_TYPE(send_request_type, "async_generator_asend", REQUEST_LAYOUT);
BUILTIN_TYPE(throw_request_type, "async_generator_athrow", REQUEST_LAYOUT);

static Value async_generator_next(Value self) {
    return request_new(AS(Generator, self), REQUEST_SEND, NONE);
}

static Value get_awaited(Value self) {
    return bool_from(AS(Generator, self)->awaited);
}

METHOD(Generator, asend, POSITIONAL(VALUE, "value")) {
    return request_new(self, REQUEST_SEND, args[0].value);
}

METHOD(Generator, athrow, REST("exception")) {
    Arguments thrown = {args[0].rest.values, args[0].rest.count, NULL};
    OWNED Value arguments = tuple_from_values(thrown.values, thrown.count);
    return generator_check_throw("athrow", &thrown) ? request_new(self, REQUEST_THROW, arguments) : RAISED;
}

METHOD(Generator, aclose) {
    return request_new(self, REQUEST_CLOSE, ABSENT);
}

static const Member async_generator_members[] = {
    NATIVE(Generator, aclose),
    NATIVE(Generator, asend),
    NATIVE(Generator, athrow),
    COMPUTED("ag_await", generator_get_delegate, NULL),
    FIELD("ag_code", Generator, code),
    COMPUTED("ag_frame", generator_get_frame, NULL),
    COMPUTED("ag_running", get_awaited, NULL),
    COMPUTED("ag_suspended", generator_get_suspended, NULL),
    MORE_MEMBERS(generator_name_members),
    {0},
};

BUILTIN_TYPE(async_generator_type, "async_generator", GENERATOR_LAYOUT, .members = async_generator_members,
             .slots = {.finalize = generator_finalize,
                       .repr = generator_repr,
                       .async_iter = iter_self,
                       .async_next = async_generator_next});
