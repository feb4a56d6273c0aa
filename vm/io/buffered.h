/* The inside of BufferedReader, BufferedWriter and BufferedRandom.
 *
 * The buffer holds either bytes read ahead or bytes waiting to be written, never both. The raw stream stands
 * after the former and before the latter, so changing direction rewinds it or flushes. */
#pragma once

#include "vm/io/stream.h"

typedef struct {
    Stream stream;
    Value raw; /* ABSENT until it is initialised, and once detached */
    bool detached, readable, writable;
    bool writing;
    bool busy;   /* a call to the raw stream is under way */
    char *bytes; /* allocated when first needed */
    size_t capacity, start, end;
    off_t raw_position; /* or -1 if it is not known */
} Buffered;

bool buffered_check_attached(const Buffered *self);
bool buffered_check_open(Buffered *self, const char *complaint);

static inline size_t buffered_ahead(const Buffered *self) {
    return self->writing ? 0 : self->end - self->start;
}

/* Every operation that may call the raw stream runs between these. False if one already does. */
bool buffered_enter(Buffered *self);

static inline void buffered_leave(Buffered **self) {
    (*self)->busy = false;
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
