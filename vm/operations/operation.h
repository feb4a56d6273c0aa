/* What all operations share.
 *
 * An operation is an inline function from a step and its frame to the next of each. The interpreter calls it
 * once for each of its forms, with those bits of `mode` constant. It is a guard and a short action; anything
 * longer is a function apart, named for the case that it takes. */
#pragma once

#include "vm/interpreter/control.h"
#include "vm/operations/general.h"

#define OPERATION(name)                                                                                      \
    static ALWAYS_INLINE Cursor operation_##name(Step *step, Frame *frame, unsigned mode MAYBE_UNUSED)

#define SLOW_PATH static NEVER_INLINE Cursor

static ALWAYS_INLINE Value left_operand(const Step *step, Frame *frame) {
    return *frame_register(frame, step->left);
}

static ALWAYS_INLINE Value right_operand(const Step *step, Frame *frame, unsigned mode) {
    return mode & CONSTANT_RIGHT ? step->constant : *frame_register(frame, step->right);
}

/* The value that a store stores, owned. The step must not fail after this. */
static ALWAYS_INLINE Value take_stored_value(const Step *step, Frame *frame, unsigned mode) {
    Value value = *frame_register(frame, step->target);
    return mode & OWNS_VALUE ? value : retain(value);
}

/* The left operand, owned. Likewise. */
static ALWAYS_INLINE Value take_left_operand(const Step *step, Frame *frame, unsigned mode) {
    return mode & OWNS_LEFT ? left_operand(step, frame) : retain(left_operand(step, frame));
}

static ALWAYS_INLINE Cursor proceed(Step *step, Frame *frame) {
    return (Cursor){step + 1, frame};
}

static ALWAYS_INLINE Cursor produce(Step *step, Frame *frame, unsigned mode, Value result) {
    step_store_result(step, frame, mode, result);
    return proceed(step, frame);
}

/* Ends a step that has computed `result`, which may be RAISED, from operands that it still has. */
static ALWAYS_INLINE Cursor conclude(Step *step, Frame *frame, unsigned mode, Value result) {
    if (UNLIKELY(result == RAISED))
        return control_unwind(step, frame);
    step_release_operands(step, frame, mode);
    return produce(step, frame, mode, result);
}

/* The same for a store, which has left its value alone. */
static ALWAYS_INLINE Cursor conclude_store(Step *step, Frame *frame, unsigned mode, bool stored) {
    if (UNLIKELY(!stored))
        return control_unwind(step, frame);
    step_release_store_operands(step, frame, mode);
    return proceed(step, frame);
}

/* A special method that a class defines in Python, so that it can run without C recursion; or ABSENT. */
static ALWAYS_INLINE Value python_method(Type *type, Value name) {
    Value method = type->flags & TYPE_CLASS ? type_lookup(type, name) : ABSENT;
    return is_function(method) ? method : ABSENT;
}

/* Turns the step into another operation and runs it again. */
static inline Cursor retry_as(Step *step, Frame *frame, Operation operation) {
    step_become(step, operation);
    return (Cursor){step, frame};
}

SLOW_PATH wrong_operand(Step *step, Frame *frame, const char *expected, Value found) {
    frame->step = step;
    general_wrong_operand(expected, found);
    return control_unwind(step, frame);
}

/* Calls the GeneralFunction `cache` on the registers from `left`, then releases those from `right` to `jump`.
 */
OPERATION(general) {
    frame->step = step;
    Value result = ((GeneralFunction *)step->cache)(frame, frame_register(frame, step->left), step);
    if (UNLIKELY(!is_item(result)))
        return result == RERAISED ? control_reraise(step, frame) : control_unwind(step, frame);
    for (Register input = step->right; input < step->jump; input += sizeof(Value))
        release(*frame_register(frame, input));
    step_deliver(step, frame, result);
    return proceed(step, frame);
}
