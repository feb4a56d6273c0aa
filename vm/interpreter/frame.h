/* Frames. Those of ordinary calls lie one after another on a stack of their own; a generator holds its own.
 * The object that Python sees is made only when something asks for it. */
#pragma once

#include "vm/core/heap.h"
#include "vm/core/state.h"
#include "vm/interpreter/interpreter.h"
#include "vm/translate/step.h"

/* What takes a frame's result. */
typedef enum {
    EXIT_TO_CALL,
    EXIT_TO_C,
    EXIT_TO_CONSTRUCTOR, /* the frame runs __init__, and the call's result is `result` */
    EXIT_TO_OPERATOR,    /* a step that still has its operands, such as one that reads a property */
    EXIT_TO_ARITHMETIC,  /* likewise, for an operator whose other operand has no say */
    EXIT_TO_STORE,       /* likewise, for one that has no result */
    /* A generator's frame has one of these. */
    EXIT_GENERATOR_TO_C,
    EXIT_GENERATOR_TO_LOOP,
    EXIT_GENERATOR_TO_SEND,
} FrameExit;

struct Frame {
    Frame *caller;
    Step *step;         /* the current one, saved before anything that may raise or run Python code */
    Function *function; /* counted */
    Translation *translation;
    Value namespace;            /* the locals of a module or class body; else ABSENT */
    struct FrameObject *object; /* counted, or NULL */
    Value result;
    FrameExit exit;
    Value registers[];
};

typedef struct FrameObject {
    Object object;
    Value caller; /* once the frame has ended */
    Value trace_function;
    Value extra_locals; /* a dict of what was stored through f_locals under other names */
    Value native_call;  /* the native function that the profiler has seen start */
    Value displaced;    /* a list of values that f_locals replaced, which a step may still be borrowing */
    Frame *frame;
    bool owns_frame; /* it has ended, and this is a copy with just the locals */
    bool traces_lines, traces_opcodes;
    bool jumped_back; /* these two tell when a trace function should hear of a line */
    int32_t last_line;
} FrameObject;

static ALWAYS_INLINE Value *frame_register(Frame *frame, Register offset) {
    return (Value *)((char *)frame + offset);
}

static inline Register register_of_slot(uint32_t slot) {
    return (Register)(offsetof(Frame, registers) + slot * sizeof(Value));
}

static inline uint32_t slot_of_register(Register offset) {
    return (offset - offsetof(Frame, registers)) / sizeof(Value);
}

static inline CodeObject *frame_code(const Frame *frame) {
    return frame->translation->code;
}

static inline const Origin *frame_origin(const Frame *frame) {
    return &frame->translation->origins[frame->step - frame->translation->steps];
}

static inline Value *frame_stack(Frame *frame) {
    return frame->registers + frame->translation->local_count;
}

/* Maps the memory for the running thread's frames. */
void frame_stack_create(void);
void frame_stack_destroy(void);

COLD bool frame_raise_recursion_error(void);

static ALWAYS_INLINE bool frame_has_room(const Translation *translation) {
    return LIKELY(vm.calls_left > 0) && LIKELY(vm.frames_top + translation->frame_size <= vm.frames_limit);
}

/* Takes room for a frame whose first `count` locals the caller sets; the rest are unbound. The frame takes
 * over the reference to the function. */
static ALWAYS_INLINE Frame *frame_reserve_taking(Function *function, Translation *translation, size_t count) {
    enum { CLEARED_AT_ONCE = 8 }; /* the stack has that much to spare */
    Frame *frame = (Frame *)vm.frames_top;
    vm.frames_top += translation->frame_size;
    frame->step = translation->steps;
    frame->function = function;
    frame->translation = translation;
    frame->namespace = ABSENT;
    frame->object = NULL;
    Value *unbound = frame->registers + count;
    do {
        memset(unbound, 0, CLEARED_AT_ONCE * sizeof(Value));
        unbound += CLEARED_AT_ONCE;
        KEEP_SCALAR(unbound);
    } while (unbound < frame->registers + translation->local_count);
    return frame;
}

static ALWAYS_INLINE void frame_link(Frame *frame, Frame *caller, FrameExit exit) {
    frame->caller = caller;
    frame->exit = exit;
    vm.frame = frame;
    vm.calls_left--;
}

static ALWAYS_INLINE void frame_unlink(Frame *frame) {
    vm.frame = frame->caller;
    vm.calls_left++;
}

static ALWAYS_INLINE void frame_release_locals(Frame *frame, size_t count) {
    for (size_t i = 0; i < count; i++)
        release(frame->registers[i]);
    release_object(frame->function);
}

/* Releases what an unlinked frame holds, or leaves it to the frame's object if that lives on. */
void frame_clear(Frame *frame);

/* Releases the values in the stack slots from `floor` up. */
void frame_release_stack(Frame *frame, uint32_t floor);

/* Shows `visit` what a frame that is not running holds, apart from its stack. */
void frame_traverse(Frame *frame, Visitor visit);

/* The variable in a slot, which is the contents of the cell if the slot holds one. */
Value *frame_variable(Frame *frame, uint32_t slot);

/* Whether the frame's locals are its namespace, as in a module or class body outside a comprehension. */
bool frame_uses_namespace(Frame *frame);

Value frame_locals_proxy_new(Value frame_object);
extern Type frame_locals_proxy_type;

/* Binds a call's arguments, after `self` unless that is ABSENT, into a reserved frame. NULL if it fails. */
Frame *frame_bind(Function *function, Value self, const Arguments *call);

/* Runs a linked frame from `step` until it returns or yields to C. With a NULL step, it starts by raising the
 * pending exception at the frame's current step. */
Value interpreter_run(Frame *frame, Step *step);

void interpreter_initialize(void);
