/* Threads, and the global lock that lets one of them run at a time.
 *
 * The running thread's state is in `vm`. A thread that gives up the lock takes its state along, on its own C
 * stack. It does so around calls that may block, and at a safe point when another has waited long enough. */
#pragma once

#include "vm/core/state.h"

#include <errno.h>

enum { PENDING_SWITCH = 4 };

typedef struct {
    char fields[offsetof(Machine, pending)];
} ThreadState;

typedef struct RunningThread {
    uint64_t identity;
    const ThreadState *set_aside; /* NULL while it has the lock */
    struct RunningThread *next;
} RunningThread;

extern RunningThread *running_threads;

struct Frame *thread_innermost_frame(const RunningThread *thread);

/* In seconds. */
extern double thread_switch_interval;

/* Sets up `vm` for a thread that has the lock and is about to run its first Python code. */
void thread_begin(HandledException *outermost);

/* Runs `function` on a new thread that holds the lock. False if the thread cannot be made. */
bool thread_start(void (*function)(void *), void *argument, uint64_t *identity);

uint64_t thread_identity(void);
uint64_t thread_main_identity(void);

/* Between these two, nothing of the runtime may be touched. Both keep errno. */
void thread_step_aside(ThreadState *state);
void thread_step_back(const ThreadState *state);

/* In the child: the calling thread is the only one. */
void thread_after_fork(void);

/* How many forks lie behind this process. Whoever held a lock at a lower count is gone. */
extern unsigned thread_fork_count;

/* Evaluates a system call while other threads run. */
#define UNLOCKED(call)                                                                                       \
    ({                                                                                                       \
        ThreadState state_;                                                                                  \
        thread_step_aside(&state_);                                                                          \
        __typeof__(call) outcome_ = (call);                                                                  \
        thread_step_back(&state_);                                                                           \
        outcome_;                                                                                            \
    })

/* The same, again after each signal whose handler raises nothing. A negative result comes with vm.raised or
 * errno. */
#define BLOCKING(call)                                                                                       \
    ({                                                                                                       \
        __typeof__(call) result_;                                                                            \
        do                                                                                                   \
            result_ = UNLOCKED(call);                                                                        \
        while (result_ < 0 && errno == EINTR && pending_work_run());                                         \
        result_;                                                                                             \
    })
