/* The two operations behind tracing; see vm/observe/observer.h. */
#pragma once

#include "vm/observe/observer.h"
#include "vm/operations/operation.h"

OPERATION(observe) {
    frame->step = step;
    return observers_see_instruction(frame, step) ? proceed(step, frame) : control_unwind(step, frame);
}

SLOW_PATH move_to_observed_form(Step *step, Frame *frame) {
    if (frame->object)
        frame->object->last_line = frame_line(frame); /* the line that it was on has started already */
    frame->step = step;
    int32_t entry = frame_origin(frame)->entry;
    Translation *observed = translation_of(frame_code(frame));
    if (!observed)
        return control_unwind(step, frame);
    frame->translation = observed;
    frame->step = translation_entry(observed, entry);
    return (Cursor){frame->step, frame};
}

/* Stands in for the handler of a step in a fast translation. */
OPERATION(become_observed) {
    return move_to_observed_form(step, frame);
}
