/* _thread: starting and joining threads. */
#include "vm/core/signals.h"
#include "vm/core/thread.h"
#include "vm/load/import.h"
#include "vm/load/module.h"
#include "vm/modules/sys.h"
#include "vm/modules/time.h"
#include "vm/runtime.h"
#include "vm/system/local.h"
#include "vm/system/lock.h"
#include "vm/system/system.h"

#include <unistd.h>

typedef enum { HANDLE_NEW, HANDLE_RUNNING, HANDLE_DONE } HandleState;

typedef struct {
    Object object;
    Value function, arguments, keywords;
    uint64_t identity;
    HandleState state;
    bool is_daemon;
    sem_t done; /* posted at the end, and again by each thread that has waited for that */
} ThreadHandle;

extern Type thread_handle_type;

/* A list of the handles of the threads that were started here and still run. */
static Value running;

static ThreadHandle *handle_new(void) {
    ThreadHandle *handle = object_new(&thread_handle_type);
    sem_init(&handle->done, false, 0);
    return handle;
}

static void mark_done(ThreadHandle *handle) {
    handle->state = HANDLE_DONE;
    sem_post(&handle->done);
}

static void forget(ThreadHandle *handle) {
    release(call_method(running, NAME("remove"), ARGUMENTS(value_of(handle))));
}

static void run_thread(void *argument) {
    ThreadHandle *handle = argument;
    release(call_unpacked(handle->function, handle->arguments, handle->keywords));
    if (vm.raised && !error_catch(&SystemExit))
        error_report_unraisable_as("Exception ignored in thread started by", handle->function);
    object_clear(&handle->object);
    local_forget_thread(thread_identity());
    mark_done(handle);
    forget(handle);
}

static bool start(ThreadHandle *handle, Value function, Value arguments, Value keywords) {
    if (handle->state != HANDLE_NEW)
        return fail_with(&RuntimeError, "thread already started");
    if (vm.finalizing)
        return fail_with(&PythonFinalizationError, "can't create new thread at interpreter shutdown");
    /* Of the two importers, only the library's can share a module that is half loaded between threads. */
    if (sys_settings.library && !import_install_library())
        return false;
    handle->function = retain(function);
    handle->arguments = retain(arguments);
    handle->keywords = retain(keywords);
    if (!thread_start(run_thread, handle, &handle->identity)) {
        object_clear(&handle->object);
        return fail_with(&RuntimeError, "can't start new thread");
    }
    handle->state = HANDLE_RUNNING;
    list_append(running, value_of(handle));
    return true;
}

static bool join(ThreadHandle *handle, int64_t timeout) {
    if (handle->state == HANDLE_NEW)
        return fail_with(&RuntimeError, "thread not started");
    if (handle->state == HANDLE_RUNNING && handle->identity == thread_identity())
        return fail_with(&RuntimeError, "Cannot join current thread");
    Answer ended = lock_wait(&handle->done, timeout);
    if (ended == ANSWER_YES)
        sem_post(&handle->done);
    return ended != ANSWER_RAISED;
}

void system_forget_other_threads(void) {
    for (ptrdiff_t i = running ? AS(List, running)->length : 0; i-- > 0;) {
        ThreadHandle *handle = AS(ThreadHandle, AS(List, running)->items[i]);
        if (handle->identity != thread_identity()) {
            local_forget_thread(handle->identity);
            mark_done(handle);
            forget(handle);
        }
    }
}

CONSTRUCTOR(ThreadHandle, "_ThreadHandle") {
    return value_of(handle_new());
}

METHOD(ThreadHandle, join, POSITIONAL_OR(VALUE, "timeout", NONE)) {
    int64_t timeout = WAIT_FOREVER;
    return none_or_raised((args[0].value == NONE || time_read_duration(args[0].value, &timeout)) &&
                          join(self, timeout));
}

METHOD(ThreadHandle, is_done) {
    return bool_from(self->state == HANDLE_DONE);
}

METHOD(ThreadHandle, _set_done) {
    if (self->state == HANDLE_NEW)
        return raise_error(&RuntimeError, "thread not started");
    mark_done(self);
    return NONE;
}

static Value get_identity(Value self) {
    return int_from_wide(AS(ThreadHandle, self)->identity);
}

static const Member handle_members[] = {
    NATIVE(ThreadHandle, _set_done),
    NATIVE(ThreadHandle, is_done),
    NATIVE(ThreadHandle, join),
    COMPUTED("ident", get_identity, NULL),
    {0},
};

BUILTIN_TYPE(thread_handle_type, "_thread._ThreadHandle", .size = sizeof(ThreadHandle),
             .references = REFERENCES(ThreadHandle, function, keywords), .members = handle_members,
             .slots = {.construct = ThreadHandle_construct});

FUNCTION(Thread, start_new_thread, POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "args"),
         POSITIONAL_OR(VALUE, "kwargs", ABSENT)) {
    if (!type_of(args[0].value)->slots.call)
        return raise_error(&TypeError, "first arg must be callable");
    if (!is_tuple(args[1].value))
        return raise_error(&TypeError, "2nd arg must be a tuple");
    if (args[2].value && !is_dict(args[2].value))
        return raise_error(&TypeError, "optional 3rd arg must be a dictionary");
    OWNED Value handle = value_of(handle_new());
    AS(ThreadHandle, handle)->is_daemon = true;
    return start(AS(ThreadHandle, handle), args[0].value, args[1].value, args[2].value) ? get_identity(handle)
                                                                                        : RAISED;
}

FUNCTION(Thread, start_joinable_thread, NAMED(VALUE, "function"), NAMED_OR(VALUE, "handle", NONE),
         NAMED_OR(TRUTH, "daemon", true)) {
    if (!type_of(args[0].value)->slots.call)
        return raise_error(&TypeError, "thread function must be callable");
    if (args[1].value != NONE && !is_exact(args[1].value, &thread_handle_type))
        return raise_error(&TypeError, "'handle' must be a _ThreadHandle");
    OWNED Value handle = args[1].value == NONE ? value_of(handle_new()) : retain(args[1].value);
    AS(ThreadHandle, handle)->is_daemon = args[2].truth;
    return start(AS(ThreadHandle, handle), args[0].value, value_of(&empty_tuple), ABSENT)
               ? value_move(&handle)
               : RAISED;
}

FUNCTION(Thread, _make_thread_handle, POSITIONAL(INT, "ident")) {
    ThreadHandle *handle = handle_new();
    handle->identity = int_low_bits(args[0].value);
    handle->state = HANDLE_RUNNING;
    return value_of(handle);
}

static Value next_to_wait_for(void) {
    for (ptrdiff_t i = 0; i < AS(List, running)->length; i++) {
        ThreadHandle *handle = AS(ThreadHandle, AS(List, running)->items[i]);
        if (!handle->is_daemon && handle->state == HANDLE_RUNNING && handle->identity != thread_identity())
            return retain_object(handle);
    }
    return ABSENT;
}

FUNCTION(Thread, _shutdown) {
    for (;;) {
        OWNED Value handle = next_to_wait_for();
        if (!handle || !join(AS(ThreadHandle, handle), WAIT_FOREVER))
            return none_or_raised(!handle);
    }
}

FUNCTION(Thread, allocate_lock) {
    return call_value(value_of(&lock_type), NO_ARGUMENTS);
}

FUNCTION(Thread, get_ident) {
    return int_from_wide(thread_identity());
}

FUNCTION(Thread, get_native_id) {
    return small_int(gettid());
}

FUNCTION(Thread, _get_main_thread_ident) {
    return int_from_wide(thread_main_identity());
}

FUNCTION(Thread, _count) {
    return small_int(AS(List, running)->length);
}

/* There is one interpreter, and it allows daemon threads. */
FUNCTION(Thread, _is_main_interpreter) {
    return TRUE;
}

/* Every thread has a stack as deep as the compiler needs, so a size is only a minimum, and is always met. */
FUNCTION(Thread, stack_size, POSITIONAL_OR(INDEX, "size", 0)) {
    enum { SMALLEST_STACK = 32768 };
    static ptrdiff_t requested;
    ptrdiff_t former = requested, size = args[0].index;
    if (size && size < SMALLEST_STACK)
        return raise_error(
            &ValueError, size < 0 ? "size must be 0 or a positive value" : "size not valid: %zd bytes", size);
    requested = size;
    return int_from(former);
}

FUNCTION(Thread, interrupt_main, POSITIONAL_OR(INDEX, "signum", SIGINT)) {
    if (args[0].index < 1 || args[0].index >= NSIG)
        return raise_error(&ValueError, "signal number out of range");
    signals_take_note((int)args[0].index);
    return none_or_raised(pending_work_run());
}

FUNCTION(Thread, exit) {
    return raise_with_value(&SystemExit, ABSENT);
}

static const Member thread_members[] = {
    NATIVE(Thread, _count),
    NATIVE(Thread, _get_main_thread_ident),
    NATIVE(Thread, _is_main_interpreter),
    NATIVE_AS("daemon_threads_allowed", Thread, _is_main_interpreter),
    NATIVE(Thread, _make_thread_handle),
    NATIVE(Thread, _shutdown),
    NATIVE(Thread, allocate_lock),
    NATIVE(Thread, exit),
    NATIVE(Thread, get_ident),
    NATIVE(Thread, get_native_id),
    NATIVE(Thread, interrupt_main),
    NATIVE(Thread, stack_size),
    NATIVE(Thread, start_joinable_thread),
    NATIVE(Thread, start_new_thread),
    TYPE_MEMBER("LockType", lock_type),
    TYPE_MEMBER("lock", lock_type),
    TYPE_MEMBER("RLock", reentrant_lock_type),
    TYPE_MEMBER("_ThreadHandle", thread_handle_type),
    TYPE_MEMBER("_local", local_type),
    TYPE_MEMBER("error", RuntimeError),
    {0},
};

static bool thread_initialize(Value module) {
    if (!running)
        running = list_new();
    module_add_taking(module, "TIMEOUT_MAX", float_from(LOCK_TIMEOUT_LIMIT));
    return true;
}

NATIVE_MODULE(_thread, thread_members, thread_initialize);
