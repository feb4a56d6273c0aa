/* Watching a program instruction by instruction, for tracing and profiling.
 *
 * While anyone watches, code runs in a second translation that fuses nothing and has an `observe` step before
 * each instruction, with the whole value stack in place. The operations are the same ones. A frame that was
 * already running moves over at its next statement. When nobody watches, none of this costs anything. */
#pragma once

#include "compile/opcode.h"
#include "vm/core/native.h"
#include "vm/interpreter/frame.h"

/* The frame's step is saved in each case. What an observer raises replaces any pending exception. */
typedef struct Observer {
    bool (*instruction)(Frame *frame, Step *step); /* it is about to run */
    void (*exception)(Frame *frame);               /* the pending one has reached the frame */
    void (*unwound)(Frame *frame);                 /* and is leaving it */
    struct Observer *next;
} Observer;

/* NULL when nobody watches. */
extern Observer *observers;

void observer_add(Observer *observer);
void observer_remove(Observer *observer);

bool observers_see_instruction(Frame *frame, Step *step);
void observers_see_exception(Frame *frame);
void observers_see_unwinding(Frame *frame);

/* The fields of an `observe` step. `cache` is for an observer's use. */

static inline Opcode observed_opcode(const Step *step) {
    return step->variant;
}

static inline int32_t observed_line(const Step *step) {
    return step->right;
}

/* Whether it is among the instructions that set up a frame before its first RESUME. */
static inline bool observed_is_preamble(const Step *step) {
    return step->left;
}

/* trace_function.c: sys.settrace and its kin. */
extern const Member trace_functions[];
void trace_end_thread(void); /* the running one, which is ending */
