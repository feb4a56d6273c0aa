#include "vm/system/lock.h"

#include "vm/modules/time.h"
#include "vm/system/system.h"

/* A semaphore rather than a mutex, since any thread may release a lock and a signal must interrupt the wait.
 */
typedef struct {
    Object object;
    sem_t semaphore;
    uint64_t owner, count; /* a plain lock's count is 0 or 1 */
} Lock;

Answer lock_wait(sem_t *semaphore, int64_t timeout) {
    if (sem_trywait(semaphore) == 0)
        return ANSWER_YES;
    if (!timeout)
        return ANSWER_NO;
    struct timespec deadline = time_as_timespec(deadline_after(timeout));
    if (BLOCKING(sem_clockwait(semaphore, CLOCK_MONOTONIC, &deadline)) == 0)
        return ANSWER_YES;
    return vm.raised ? ANSWER_RAISED : ANSWER_NO;
}

static Value reset(Lock *lock) {
    sem_init(&lock->semaphore, false, 1);
    lock->owner = lock->count = 0;
    return NONE;
}

static Value lock_new(Type *type) {
    Lock *lock = object_new(type);
    reset(lock);
    return value_of(lock);
}

static bool read_timeout(bool blocking, Value given, int64_t *timeout) {
    *timeout = -NANOSECONDS_PER_SECOND;
    if (given && !time_read_duration(given, timeout))
        return false;
    if (*timeout == -NANOSECONDS_PER_SECOND) {
        *timeout = blocking ? WAIT_FOREVER : 0;
        return true;
    }
    if (!blocking)
        return fail_with(&ValueError, "can't specify a timeout for a non-blocking call");
    return *timeout >= 0 || fail_with(&ValueError, "timeout value must be a non-negative number");
}

static bool is_reentrant(const Lock *lock) {
    return object_type_of(lock) != &lock_type;
}

static bool is_mine(const Lock *lock) {
    return lock->count && lock->owner == thread_identity();
}

static Value take(Lock *lock, int64_t timeout) {
    Answer taken = is_reentrant(lock) && is_mine(lock) ? ANSWER_YES : lock_wait(&lock->semaphore, timeout);
    if (taken == ANSWER_YES) {
        lock->owner = thread_identity();
        lock->count++;
    }
    return bool_from_answer(taken);
}

static Value give_back(Lock *lock) {
    if (is_reentrant(lock) ? !is_mine(lock) : !lock->count)
        return raise_error(&RuntimeError,
                           is_reentrant(lock) ? "cannot release un-acquired lock" : "release unlocked lock");
    if (!--lock->count)
        sem_post(&lock->semaphore);
    return NONE;
}

CONSTRUCTOR(Lock, "lock") {
    return lock_new(type);
}

static Value reentrant_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return lock_new(AS(Type, type));
}

METHOD(Lock, acquire, NAMED_OR(TRUTH, "blocking", true), NAMED_OR(VALUE, "timeout", ABSENT)) {
    int64_t timeout;
    return read_timeout(args[0].truth, args[1].value, &timeout) ? take(self, timeout) : RAISED;
}

METHOD(Lock, release) {
    return give_back(self);
}

METHOD(Lock, __exit__, REST("exception")) {
    return give_back(self);
}

METHOD(Lock, _at_fork_reinit) {
    return reset(self);
}

METHOD(Lock, locked) {
    return bool_from(self->count);
}

METHOD(Lock, _is_owned) {
    return bool_from(is_mine(self));
}

METHOD(Lock, _recursion_count) {
    return int_from_wide(is_mine(self) ? self->count : 0);
}

METHOD(Lock, _release_save) {
    if (!self->count)
        return raise_error(&RuntimeError, "cannot release un-acquired lock");
    Value state = TUPLE_TAKING(int_from_wide(self->count), int_from_wide(self->owner));
    self->count = 0;
    sem_post(&self->semaphore);
    return state;
}

METHOD(Lock, _acquire_restore, POSITIONAL(VALUE, "state")) {
    Value state = args[0].value;
    if (!is_tuple(state) || tuple_length(state) != 2 || !is_int(tuple_items(state)[0]) ||
        !is_int(tuple_items(state)[1]))
        return raise_error(&TypeError, "_acquire_restore() argument 1 must be 2-item sequence, not %T",
                           state);
    if (lock_wait(&self->semaphore, WAIT_FOREVER) == ANSWER_RAISED)
        return RAISED;
    self->count = int_low_bits(tuple_items(state)[0]);
    self->owner = int_low_bits(tuple_items(state)[1]);
    return NONE;
}

static Value lock_repr(Value self) {
    const Lock *lock = AS(Lock, self);
    const char *state = lock->count ? "locked" : "unlocked";
    if (!is_reentrant(lock))
        return str_from_format("<%s %T object at %p>", state, self, (void *)lock);
    return str_from_format("<%s %T object owner=%lu count=%lu at %p>", state, self,
                           lock->count ? lock->owner : 0, lock->count, (void *)lock);
}

static const Member shared_members[] = {
    NATIVE_AS("__enter__", Lock, acquire),
    NATIVE(Lock, __exit__),
    NATIVE(Lock, _at_fork_reinit),
    NATIVE(Lock, acquire),
    NATIVE(Lock, release),
    {0},
};

static const Member lock_members[] = {NATIVE(Lock, locked), MORE_MEMBERS(shared_members), {0}};

static const Member reentrant_members[] = {
    NATIVE(Lock, _acquire_restore), NATIVE(Lock, _is_owned),      NATIVE(Lock, _recursion_count),
    NATIVE(Lock, _release_save),    MORE_MEMBERS(shared_members), {0},
};

BUILTIN_TYPE(lock_type, "_thread.lock", .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Lock),
             .members = lock_members, .slots = {.construct = Lock_construct, .repr = lock_repr});

BUILTIN_TYPE(reentrant_lock_type, "_thread.RLock", .flags = TYPE_WEAKLY_REFERABLE | TYPE_SUBCLASSABLE,
             .size = sizeof(Lock), .members = reentrant_members,
             .slots = {.construct = reentrant_construct, .repr = lock_repr});
