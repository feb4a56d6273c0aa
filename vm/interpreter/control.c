#include "vm/interpreter/control.h"

#include "vm/interpreter/generator.h"
#include "vm/observe/observer.h"
#include "vm/runtime.h"

Step control_leave_step;

/* The header of the frame stays readable until the next call. */
static void end_frame(Frame *frame) {
    if (frame_is_in_generator(frame)) {
        generator_finish(generator_of_frame(frame));
        return;
    }
    frame_unlink(frame);
    frame_clear(frame);
    vm.frames_top = (char *)frame;
}

static bool exits_to_c(const Frame *frame) {
    return frame->exit == EXIT_TO_C || frame->exit == EXIT_GENERATOR_TO_C;
}

static Cursor enter_handler(Frame *frame, const Origin *origin) {
    Value *top = frame_stack(frame) + MIN(origin->depth, (uint32_t)origin->handler_depth);
    /* Around a yield, the handler counts the slot of the value that was to be sent. */
    while (top < frame_stack(frame) + origin->handler_depth)
        *top++ = NONE;
    if (origin->handler_wants_place)
        *top++ = small_int(frame->step - frame->translation->steps);
    *top = error_take();
    return (Cursor){&frame->translation->steps[origin->handler], frame};
}

static void add_to_traceback(Frame *frame) {
    OWNED Value object = frame_object(frame);
    traceback_add(object, frame_origin(frame)->offset);
    if (UNLIKELY(observers))
        observers_see_exception(frame);
}

/* `place` is the step that the frame reports from here on, which a re-raise sets back. */
static Cursor unwind_from(Frame *frame, Step *place) {
    for (;;) {
        const Origin *origin = frame_origin(frame);
        frame_release_stack(frame, origin->handler_depth);
        frame->step = place;
        if (origin->handler >= 0)
            return enter_handler(frame, origin);
        if (UNLIKELY(observers))
            observers_see_unwinding(frame);
        if (frame->exit == EXIT_TO_CONSTRUCTOR)
            release(frame->result);
        end_frame(frame);
        if (exits_to_c(frame))
            return control_leave(frame, RAISED);
        frame = frame->caller;
        place = frame->step;
        add_to_traceback(frame);
    }
}

Cursor control_unwind(Step *step, Frame *frame) {
    assert(vm.raised);
    frame->step = step;
    add_to_traceback(frame);
    return unwind_from(frame, step);
}

Cursor control_reraise(Step *step, Frame *frame) {
    Step *place = frame->step;
    frame->step = step;
    return unwind_from(frame, place);
}

Cursor control_interrupt(Step *step, Frame *frame) {
    frame->step = step;
    return pending_work_run() ? (Cursor){step, frame} : control_unwind(step, frame);
}

static Cursor refuse_initializer_result(Frame *caller, Value instance, Value result) {
    raise_error(&TypeError, "__init__() should return None, not '%T'", result);
    release(result);
    release(instance);
    return control_unwind(caller->step, caller);
}

static Cursor refuse_operands(Step *step, Frame *frame) {
    Value right = step->mode & CONSTANT_RIGHT ? step->constant : *frame_register(frame, step->right);
    operate_refuse(step->variant, *frame_register(frame, step->left), right, step->argument);
    return control_unwind(step, frame);
}

Cursor control_deliver_taking(Frame *frame, Value result) {
    if (exits_to_c(frame))
        return control_leave(frame, result);
    Frame *caller = frame->caller;
    Step *step = caller->step;
    switch (frame->exit) {
    case EXIT_TO_CONSTRUCTOR:
        if (result != NONE)
            return refuse_initializer_result(caller, frame->result, result);
        result = frame->result;
        break;
    case EXIT_TO_ARITHMETIC:
        if (result == NOT_IMPLEMENTED)
            return refuse_operands(step, caller);
        step_release_operands(step, caller, step->mode);
        break;
    case EXIT_TO_OPERATOR:
        step_release_operands(step, caller, step->mode);
        break;
    case EXIT_TO_STORE:
        release(result);
        step_release_store_operands(step, caller, step->mode);
        return (Cursor){step + 1, caller};
    case EXIT_GENERATOR_TO_LOOP:
        release(result);
        return (Cursor){step_at(step, step->jump), caller};
    case EXIT_GENERATOR_TO_SEND:
        step_deliver(step, caller, result);
        return (Cursor){step_at(step, step->jump), caller};
    default:
        break;
    }
    step_deliver(step, caller, result);
    return (Cursor){step + 1, caller};
}

Cursor control_return_taking(Frame *frame, Value result) {
    end_frame(frame);
    return control_deliver_taking(frame, result);
}

Cursor control_call(Step *step, Frame *frame, Value function, Value self, const Arguments *call,
                    FrameExit exit) {
    frame->step = step;
    Frame *callee = frame_bind(AS(Function, function), self, call);
    return callee ? control_enter(callee, frame, exit) : control_unwind(step, frame);
}
