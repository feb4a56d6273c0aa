/* Generators, coroutines and asynchronous generators, which share one struct. */
#pragma once

#include "vm/core/native.h"
#include "vm/interpreter/frame.h"

typedef enum { GENERATOR_CREATED, GENERATOR_SUSPENDED, GENERATOR_RUNNING, GENERATOR_FINISHED } GeneratorState;

typedef struct {
    Object object;
    Value name, qualname, code;
    union {
        Value finalizer; /* an asynchronous generator's hook */
        Value origin;    /* a coroutine's cr_origin */
    };
    HandledException handled;
    uint8_t state;
    bool hooks_called, closed, awaited; /* of an asynchronous generator */
    _Alignas(Frame) char frame[];       /* its `step` is the yield at which it waits */
} Generator;

static ALWAYS_INLINE Frame *generator_frame(Generator *generator) {
    return (Frame *)generator->frame;
}

static ALWAYS_INLINE Generator *generator_of_frame(Frame *frame) {
    return (Generator *)((char *)frame - offsetof(Generator, frame));
}

static inline bool frame_is_in_generator(const Frame *frame) {
    return frame->exit >= EXIT_GENERATOR_TO_C;
}

static inline bool is_generator_or_coroutine(Value value) {
    return is_exact(value, &generator_type) || is_exact(value, &coroutine_type);
}

/* Moves a frame that has only just started into a new generator. */
Value generator_new(Frame *frame);

/* Whether generator_enter may be called without more ado. */
static ALWAYS_INLINE bool generator_can_resume(const Generator *generator, Value sent) {
    return generator->state == GENERATOR_SUSPENDED || (generator->state == GENERATOR_CREATED && sent == NONE);
}

static ALWAYS_INLINE Frame *generator_enter(Generator *generator, Frame *caller, FrameExit exit) {
    generator->state = GENERATOR_RUNNING;
    generator->handled.outer = vm.handled;
    vm.handled = &generator->handled;
    frame_link(generator_frame(generator), caller, exit);
    return generator_frame(generator);
}

static ALWAYS_INLINE void generator_leave(Generator *generator, GeneratorState state) {
    generator->state = state;
    vm.handled = generator->handled.outer;
    frame_unlink(generator_frame(generator));
}

/* Ends a running generator whose stack is empty. */
void generator_finish(Generator *generator);

/* These give what it yields. If it returns instead, they give EXHAUSTED and store the value in `returned`. */
Value generator_send(Generator *generator, Value sent, Value *returned);
Value generator_throw(Generator *generator, const Arguments *thrown, bool closes_delegate, Value *returned);

/* One step of `yield from` or `await` on any iterator, with the same results. */
Value generator_send_to(Value receiver, Value sent, Value *returned);

/* Turns that EXHAUSTED into a StopIteration. */
Value generator_result_taking(Value yielded, Value returned);

Value generator_close(Generator *generator);

/* What the generator is waiting for in `yield from` or `await`, borrowed; or ABSENT. */
Value generator_delegate(Generator *generator);

/* The iterator that `await value` drives. */
Value generator_awaitable_of(Value value);

/* Checks how many arguments throw() or athrow() has. */
bool generator_check_throw(const char *method, const Arguments *thrown);

/* For the three types' tables. */
#define GENERATOR_LAYOUT                                                                                     \
    .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Generator),                                               \
    .references = REFERENCES(Generator, name, finalizer), .traverse = generator_traverse,                    \
    .clear = generator_clear

extern const Member generator_name_members[], generator_resume_members[];
Value generator_repr(Value self);
Value generator_next(Value self);
void generator_traverse(Value self, Visitor visit);
void generator_clear(Value self);
void generator_finalize(Value self);
Value generator_get_frame(Value self);
Value generator_get_running(Value self);
Value generator_get_suspended(Value self);
Value generator_get_delegate(Value self);

/* Marks a value that an asynchronous generator yields, to tell it from what its awaits pass through. */
Value async_generator_wrap(Value value);

/* The awaitable that anext(iterator, fallback) gives. */
Value async_next_or(Value awaitable, Value fallback);

/* How many frames a new coroutine's cr_origin lists, and that tuple for one that starts in `frame`. */
extern _Thread_local ptrdiff_t coroutine_origin_depth;
Value coroutine_trace_origin(const Frame *frame);

/* sys.set_asyncgen_hooks; each may be ABSENT. */
extern _Thread_local Value async_generator_first_iteration_hook, async_generator_finalizer_hook;
void async_generator_end_thread(void); /* drops them */
