/* The state of the running program. */
#pragma once

#include "vm/core/value.h"

/* The exception that an `except` block is handling. Each running generator adds a level. */
typedef struct HandledException {
    Value value; /* ABSENT or NONE if this level has none */
    struct HandledException *outer;
} HandledException;

/* Work that waits for the interpreter's next safe point: a backward jump or the start of a call. */
enum { PENDING_COLLECTION = 1, PENDING_SIGNAL = 2 };

typedef struct {
    /* The running thread. */
    struct Frame *frame; /* the innermost Python frame, or NULL */
    char *frames_top;    /* where the next frame goes */
    char *frames_limit;
    int calls_left; /* until the recursion limit */
    Value raised;   /* the exception on its way up, or ABSENT */
    HandledException *handled;
    const char *stack_limit; /* C recursion stops here */

    /* The whole program. */
    volatile uint32_t pending;
    int recursion_limit;
    bool finalizing;
    Value builtins; /* the namespaces of these two modules */
    Value sys;
    Value modules; /* sys.modules */
} Machine;

extern Machine vm;

COLD bool stack_overflowed(const char *activity);

/* Call this wherever C recursion follows the user's data. False with a RecursionError whose message ends in
 * `activity`, such as " in comparison". There is nothing to undo afterwards. */
static inline bool stack_has_room(const char *activity) {
    return LIKELY((const char *)__builtin_frame_address(0) > vm.stack_limit) || stack_overflowed(activity);
}

/* Safe to call from a signal handler. */
static inline void pending_work_request(uint32_t work) {
    __atomic_fetch_or(&vm.pending, work, __ATOMIC_RELAXED);
}

/* Does the pending work. A C loop that may never end calls this so that Ctrl-C can stop it. */
bool pending_work_run(void);
