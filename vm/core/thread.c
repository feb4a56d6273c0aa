#include "vm/core/thread.h"

#include "common/memory.h"
#include "common/stage.h"
#include "vm/core/signals.h"
#include "vm/interpreter/generator.h"
#include "vm/modules/contextvars.h"
#include "vm/modules/time.h"
#include "vm/observe/observer.h"

#include <stdlib.h>

/* The rest of the stack is for compile(). */
enum { RUNTIME_STACK_BYTES = STAGE_STACK_SIZE / 4 };

double thread_switch_interval = 0.005;

/* Threads take tickets and are served in turn, so the one that steps aside cannot barge back in. */
typedef struct {
    pthread_mutex_t mutex;
    pthread_cond_t turn_changed;
    uint64_t next_ticket, now_serving;
    bool is_shared; /* a second thread has been started */
} GlobalLock;

#define HELD_LOCK ((GlobalLock){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, 1, 0, false})

static GlobalLock lock;
static uint64_t main_identity;

RunningThread *running_threads;
static _Thread_local RunningThread this_thread;

Frame *thread_innermost_frame(const RunningThread *thread) {
    Frame *frame = vm.frame;
    if (thread->set_aside)
        memcpy(&frame, thread->set_aside->fields + offsetof(Machine, frame), sizeof(Frame *));
    return frame;
}

static void enlist(void) {
    this_thread = (RunningThread){thread_identity(), NULL, running_threads};
    running_threads = &this_thread;
}

static void delist(void) {
    RunningThread **link = &running_threads;
    while (*link != &this_thread)
        link = &(*link)->next;
    *link = this_thread.next;
}

uint64_t thread_identity(void) {
    return (uint64_t)pthread_self();
}

uint64_t thread_main_identity(void) {
    return main_identity;
}

static void release_lock(void) {
    pthread_mutex_lock(&lock.mutex);
    lock.now_serving++;
    pthread_cond_broadcast(&lock.turn_changed);
    pthread_mutex_unlock(&lock.mutex);
}

static void acquire_lock(void) {
    pthread_mutex_lock(&lock.mutex);
    for (uint64_t ticket = lock.next_ticket++; ticket != lock.now_serving;) {
        struct timespec deadline = time_as_timespec(
            time_now(CLOCK_MONOTONIC) + (int64_t)(thread_switch_interval * NANOSECONDS_PER_SECOND));
        if (pthread_cond_clockwait(&lock.turn_changed, &lock.mutex, CLOCK_MONOTONIC, &deadline) == ETIMEDOUT)
            pending_work_request(PENDING_SWITCH);
    }
    pthread_mutex_unlock(&lock.mutex);
}

void thread_step_aside(ThreadState *state) {
    memcpy(state, &vm, sizeof *state);
    this_thread.set_aside = state;
    /* The recursion limit may change meanwhile, so what is kept is the depth. */
    int depth = vm.recursion_limit - vm.calls_left;
    memcpy(state->fields + offsetof(Machine, calls_left), &depth, sizeof depth);
    if (lock.is_shared)
        release_lock();
}

void thread_step_back(const ThreadState *state) {
    int call_errno = errno;
    if (lock.is_shared)
        acquire_lock();
    memcpy(&vm, state, sizeof *state);
    this_thread.set_aside = NULL;
    vm.calls_left = vm.recursion_limit - vm.calls_left;
    signals_remind();
    errno = call_errno;
}

unsigned thread_fork_count;

void thread_after_fork(void) {
    thread_fork_count++;
    lock = HELD_LOCK;
    main_identity = thread_identity();
    running_threads = NULL;
    enlist();
}

void thread_begin(HandledException *outermost) {
    if (main_identity)
        enlist();
    else
        thread_after_fork();
    memset(&vm, 0, sizeof(ThreadState));
    vm.handled = outermost;
    vm.calls_left = vm.recursion_limit;
    vm.stack_limit = (const char *)__builtin_frame_address(0) - RUNTIME_STACK_BYTES;
    frame_stack_create();
}

typedef struct {
    void (*function)(void *);
    void *argument;
} Task;

static void *run_task(void *allocated) {
    Task task = *(Task *)allocated;
    free(allocated);
    HandledException outermost = {0};
    acquire_lock();
    thread_begin(&outermost);
    task.function(task.argument);
    trace_end_thread();
    async_generator_end_thread();
    contextvars_end_thread();
    frame_stack_destroy();
    delist();
    release_lock();
    return NULL;
}

bool thread_start(void (*function)(void *), void *argument, uint64_t *identity) {
    Task *task = memory_allocate(sizeof *task);
    *task = (Task){function, argument};
    lock.is_shared = true;
    pthread_t thread;
    if (!stage_start_thread(&thread, run_task, task)) {
        free(task);
        return false;
    }
    pthread_detach(thread);
    *identity = (uint64_t)thread;
    return true;
}
