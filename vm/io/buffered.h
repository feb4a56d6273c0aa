/* The inside of BufferedReader, BufferedWriter and BufferedRandom.
 *
 * The buffer holds either bytes read ahead or bytes waiting to be written, never both. The raw stream stands
 * after the former and before the latter, so changing direction rewinds it or flushes. */
#pragma once

#include "vm/io/stream.h"

#include <semaphore.h>

/* Guarded by the global lock. The semaphore is set up only when two threads first meet. */
typedef struct {
    uint64_t holder; /* a thread's identity, or 0 */
    unsigned fork_count, waiting;
    bool has_semaphore;
    sem_t semaphore;
} StreamLock;

typedef struct {
    Stream stream;
    Value raw; /* ABSENT until it is initialised, and once detached */
    bool detached, readable, writable;
    bool writing;

    char *bytes; /* allocated when first needed */
    size_t capacity, start, end;
    off_t raw_position; /* or -1 if it is not known */
    StreamLock lock;
} Buffered;

bool buffered_check_attached(const Buffered *self);
bool buffered_check_open(Buffered *self, const char *complaint);

static inline size_t buffered_ahead(const Buffered *self) {
    return self->writing ? 0 : self->end - self->start;
}

/* Every operation that may call the raw stream runs between these. It waits for other threads, and
 * fails if this one is in such an operation already. */
bool buffered_enter(Buffered *self);

static inline void buffered_leave(Buffered **self) {
    StreamLock *lock = &(*self)->lock;
    lock->holder = 0;
    if (UNLIKELY(lock->waiting)) {
        lock->waiting--;
        sem_post(&lock->semaphore);
    }
}

/* Follows a successful buffered_enter, and leaves at the end of the scope. */
#define BUFFERED_ENTERED(self) __attribute__((cleanup(buffered_leave), unused)) Buffered *entered_ = (self)

void buffered_free_memory(Buffered *self);

/* These are called between the two. */
bool buffered_flush_writes(Buffered *self);
bool buffered_empty(Buffered *self); /* and leaves the raw stream at the logical position */
off_t buffered_raw_seek(Buffered *self, off_t offset, int whence);
off_t buffered_raw_tell(Buffered *self);

extern const Member buffered_read_members[], buffered_write_members[];

Value buffered_read_line(Buffered *self, size_t limit);
