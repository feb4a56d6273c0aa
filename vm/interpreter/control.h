/* How control passes between frames: calls, returns and exceptions. */
#pragma once

#include "vm/interpreter/frame.h"

/* Small enough to be returned in two machine registers. */
typedef struct {
    Step *step;
    Frame *frame;
} Cursor;

/* The step that ends interpreter_run, whose result is in the frame that comes with it. */
extern Step control_leave_step;

static ALWAYS_INLINE Cursor control_leave(Frame *frame, Value result) {
    frame->result = result;
    return (Cursor){&control_leave_step, frame};
}

static ALWAYS_INLINE void step_store_result(const Step *step, Frame *frame, unsigned mode, Value result) {
    if (mode & STORES_LOCAL)
        replace_taking(frame_register(frame, step->target), result);
    else
        *frame_register(frame, step->target) = result;
}

/* The same for a step that may also discard its result. */
static ALWAYS_INLINE void step_deliver(const Step *step, Frame *frame, Value result) {
    if (step->mode & DISCARDS_RESULT)
        release(result);
    else
        step_store_result(step, frame, step->mode, result);
}

static ALWAYS_INLINE void step_release_operands(const Step *step, Frame *frame, unsigned mode) {
    if (mode & OWNS_LEFT)
        release(*frame_register(frame, step->left));
    if (mode & OWNS_RIGHT)
        release(*frame_register(frame, step->right));
}

static ALWAYS_INLINE void step_release_store_operands(const Step *step, Frame *frame, unsigned mode) {
    if (mode & OWNS_VALUE)
        release(*frame_register(frame, step->target));
    step_release_operands(step, frame, mode);
}

/* Raises the pending exception at a step: finds its handler, in this frame or further out. */
Cursor control_unwind(Step *step, Frame *frame);

/* The same, without adding this frame to the traceback. */
Cursor control_reraise(Step *step, Frame *frame);

/* Does the pending work, and comes back to the same step. */
Cursor control_interrupt(Step *step, Frame *frame);

/* Ends a frame whose stack is empty, and gives its result to whatever waits for it. */
Cursor control_return_taking(Frame *frame, Value result);

/* Gives the result of a frame that is gone already. */
Cursor control_deliver_taking(Frame *frame, Value result);

/* Starts a frame that has its arguments. The caller has saved its step. */
static ALWAYS_INLINE Cursor control_enter(Frame *callee, Frame *caller, FrameExit exit) {
    frame_link(callee, caller, exit);
    Step *first = callee->translation->steps;
    return UNLIKELY(vm.pending) ? control_interrupt(first, callee) : (Cursor){first, callee};
}

/* Runs `function(self, ...)` on behalf of a step, without C recursion. All of it is borrowed. */
Cursor control_call(Step *step, Frame *frame, Value function, Value self, const Arguments *call,
                    FrameExit exit);
