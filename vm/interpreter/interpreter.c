/* The dispatch loop: a label for each form of each operation, and a jump from each to the next. */
#include "vm/operations/arithmetic.h"
#include "vm/operations/attributes.h"
#include "vm/operations/branches.h"
#include "vm/operations/calls.h"
#include "vm/operations/items.h"
#include "vm/operations/iteration.h"
#include "vm/operations/observation.h"
#include "vm/operations/variables.h"

#undef OPERATION

/* The bits of the mode that an operation's forms fix, and each setting of them. */
#define BITS_BY_NOTHING 0
#define BITS_BY_TARGET 1
#define BITS_BY_TARGET_AND_CONSTANT 3
#define BITS_BY_TARGET_AND_OWNER 5
#define BITS_BY_EVERYTHING 7

#define EACH_BY_NOTHING(FORM, ...) FORM(0, __VA_ARGS__)
#define EACH_BY_TARGET(FORM, ...) FORM(0, __VA_ARGS__) FORM(1, __VA_ARGS__)
#define EACH_BY_TARGET_AND_CONSTANT(FORM, ...)                                                               \
    EACH_BY_TARGET(FORM, __VA_ARGS__) FORM(2, __VA_ARGS__) FORM(3, __VA_ARGS__)
#define EACH_BY_TARGET_AND_OWNER(FORM, ...)                                                                  \
    EACH_BY_TARGET(FORM, __VA_ARGS__) FORM(4, __VA_ARGS__) FORM(5, __VA_ARGS__)
#define EACH_BY_EVERYTHING(FORM, ...)                                                                        \
    EACH_BY_TARGET_AND_CONSTANT(FORM, __VA_ARGS__)                                                           \
    FORM(4, __VA_ARGS__) FORM(5, __VA_ARGS__) FORM(6, __VA_ARGS__) FORM(7, __VA_ARGS__)

const uint8_t operation_forms[OPERATION_COUNT] = {
#define OPERATION(name, forms) [OPERATION_##name] = BITS_##forms,
#include "vm/operations/operations.def"
#undef OPERATION
};

const void *const (*operation_handlers)[FORM_COUNT];

/* Without a frame it only publishes its labels. */
static Value dispatch(Step *step, Frame *frame) {
    static const void *const handlers[OPERATION_COUNT][FORM_COUNT] = {
#define ADDRESS(form, name) [form] = &&name##_##form,
#define OPERATION(name, forms) [OPERATION_##name] = {EACH_##forms(ADDRESS, name)},
#include "vm/operations/operations.def"
#undef OPERATION
    };
    if (UNLIKELY(!frame)) {
        operation_handlers = handlers;
        control_leave_step.handler = &&leave;
        return NONE;
    }
    Cursor cursor = {step, frame};
    goto *cursor.step->handler;

#define HANDLER(form, name, bits)                                                                            \
    name##_##form : cursor =                                                                                 \
                        operation_##name(cursor.step, cursor.frame, (form) | (cursor.step->mode & ~(bits))); \
    goto *cursor.step->handler;
#define OPERATION(name, forms) EACH_##forms(HANDLER, name, BITS_##forms)
#include "vm/operations/operations.def"
#undef OPERATION

leave:
    return cursor.frame->result;
}

void interpreter_initialize(void) {
    dispatch(NULL, NULL);
}

Value interpreter_run(Frame *frame, Step *step) {
    Cursor cursor = {step, frame};
    if (UNLIKELY(!step))
        cursor = control_unwind(frame->step, frame);
    return dispatch(cursor.step, cursor.frame);
}
