/* The types BufferedReader, BufferedWriter, BufferedRandom and BufferedRWPair. */
#include "vm/io/buffered.h"

#include "vm/core/thread.h"

#include <unistd.h>

bool buffered_is_exact(Value stream) {
    return is_exact(stream, &buffered_reader_type) || is_exact(stream, &buffered_writer_type) ||
           is_exact(stream, &buffered_random_type);
}

static bool has_open_file(const Buffered *self) {
    return is_exact(self->raw, &file_io_type) && AS(FileIO, self->raw)->descriptor >= 0;
}

bool buffered_is_plainly_open(Value stream) {
    return buffered_is_exact(stream) && has_open_file(AS(Buffered, stream));
}

bool buffered_check_attached(const Buffered *self) {
    return self->raw || fail_with(&ValueError, self->detached ? "raw stream has been detached"
                                                              : "I/O operation on uninitialized object");
}

bool buffered_check_open(Buffered *self, const char *complaint) {
    if (LIKELY(has_open_file(self)))
        return true;
    Answer closed = buffered_check_attached(self) ? io_is_closed(self->raw) : ANSWER_RAISED;
    if (closed == ANSWER_YES && !buffered_ahead(self))
        return fail_with(&ValueError, complaint);
    return closed != ANSWER_RAISED && buffered_check_attached(self);
}

static void wait_for_turn(StreamLock *lock) {
    if (!lock->has_semaphore)
        lock->has_semaphore = sem_init(&lock->semaphore, 0, 0) == 0;
    lock->waiting++;
    while (UNLOCKED(sem_wait(&lock->semaphore)) < 0)
        continue;
}

bool buffered_enter(Buffered *self) {
    StreamLock *lock = &self->lock;
    while (UNLIKELY(lock->holder) && lock->fork_count == thread_fork_count) {
        if (lock->holder == thread_identity())
            return fail_with(&RuntimeError, "reentrant call inside %R", value_of(self));
        if (vm.finalizing)
            return fail_with(&RuntimeError, "%R is in use by a daemon thread at shutdown", value_of(self));
        wait_for_turn(lock);
    }
    lock->holder = thread_identity();
    lock->fork_count = thread_fork_count;
    return true;
}

static bool attach(Buffered *self, Value raw, ptrdiff_t size, bool readable, bool writable) {
    if (!buffered_enter(self))
        return false;
    BUFFERED_ENTERED(self);
    buffered_free_memory(self);
    io_wrap(&self->stream, &self->raw, ABSENT);
    self->detached = false;
    FileIO *file = is_exact(raw, &file_io_type) ? AS(FileIO, raw) : NULL;
    bool is_suitable =
        file && file->descriptor >= 0 && readable != writable && (readable ? file->readable : file->writable);
    if (!is_suitable && ((readable && writable && !io_require(raw, NAME("seekable"))) ||
                         (readable && !io_require(raw, NAME("readable"))) ||
                         (writable && !io_require(raw, NAME("writable")))))
        return false;
    if (size <= 0)
        return fail_with(&ValueError, "buffer size must be strictly positive");
    if (!text_admits(size))
        return false;
    self->readable = readable;
    self->writable = writable;
    self->capacity = size;
    self->raw_position = -1;
    io_wrap(&self->stream, &self->raw, raw);
    return true;
}

Value buffered_new(Type *type, Value raw, ptrdiff_t size) {
    OWNED Value self = value_of(object_new(type));
    bool attached =
        attach(AS(Buffered, self), raw, size, type != &buffered_writer_type, type != &buffered_reader_type);
    return attached ? value_move(&self) : RAISED;
}

typedef Buffered Reader, Writer, Random;

#define BUFFERED_PARAMETERS NAMED(VALUE, "raw"), NAMED_OR(INDEX, "buffer_size", IO_DEFAULT_BUFFER_SIZE)

INITIALIZER(Reader, "BufferedReader", BUFFERED_PARAMETERS) {
    return none_or_raised(attach(self, args[0].value, args[1].index, true, false));
}

INITIALIZER(Writer, "BufferedWriter", BUFFERED_PARAMETERS) {
    return none_or_raised(attach(self, args[0].value, args[1].index, false, true));
}

INITIALIZER(Random, "BufferedRandom", BUFFERED_PARAMETERS) {
    return none_or_raised(attach(self, args[0].value, args[1].index, true, true));
}

static void buffered_clear(Value self) {
    Buffered *buffered = AS(Buffered, self);
    buffered_free_memory(buffered);
    io_wrap(&buffered->stream, &buffered->raw, ABSENT);
}

static Value ask_raw(Buffered *self, Value method) {
    return buffered_check_attached(self) ? io_call(self->raw, method) : RAISED;
}

static Value raw_attribute(Value self, Value name) {
    OWNED Value raw = buffered_check_attached(AS(Buffered, self)) ? retain(AS(Buffered, self)->raw) : RAISED;
    return raw == RAISED ? RAISED : attribute_get(raw, name);
}

static bool flush(Buffered *self, const char *complaint) {
    if (!buffered_check_open(self, complaint) || !buffered_enter(self))
        return false;
    BUFFERED_ENTERED(self);
    return buffered_empty(self);
}

METHOD(Buffered, flush) {
    return self->writable ? none_or_raised(flush(self, "flush of closed file"))
                          : ask_raw(self, NAME("flush"));
}

METHOD(Buffered, close) {
    Answer closed = buffered_check_attached(self) ? io_is_closed(self->raw) : ANSWER_RAISED;
    if (closed != ANSWER_NO)
        return none_or_raised(closed == ANSWER_YES);
    OWNED Value raw = retain(self->raw);
    if (!buffered_check_attached(self))
        return RAISED;
    Value failure = io_flush_for_closing(&self->stream, raw);
    if (!buffered_enter(self))
        return io_chain_error_taking(failure, RAISED);
    BUFFERED_ENTERED(self);
    buffered_free_memory(self);
    return io_chain_error_taking(failure, io_call(raw, NAME("close")));
}

METHOD(Buffered, detach) {
    if (!buffered_check_attached(self) || !io_flush(value_of(self)) || !buffered_check_attached(self) ||
        !buffered_enter(self))
        return RAISED;
    BUFFERED_ENTERED(self);
    Value raw = retain(self->raw);
    buffered_clear(value_of(self));
    self->detached = true;
    return raw;
}

/* Relative to the raw stream's. */
static off_t logical_position(const Buffered *self) {
    off_t held = (off_t)(self->end - self->start);
    return self->writing ? held : -held;
}

METHOD(Buffered, tell) {
    off_t position = buffered_check_attached(self) ? buffered_raw_tell(self) : IO_RAISED;
    return position < 0 ? RAISED : int_from(MAX(position + logical_position(self), 0));
}

/* False if the target is not among the bytes that have been read. */
static bool seek_within_buffer(Buffered *self, off_t offset, int whence) {
    if (!buffered_ahead(self) || whence > SEEK_CUR || (self->raw_position < 0 && buffered_raw_tell(self) < 0))
        return false;
    off_t first = whence == SEEK_SET ? self->raw_position - (off_t)self->end : -(off_t)self->start;
    if (offset < first || offset > first + (off_t)self->end || self->raw_position < (off_t)self->end)
        return false;
    self->start = offset - first;
    return true;
}

METHOD(Buffered, seek, POSITIONAL(VALUE, "target"), POSITIONAL_OR(INDEX, "whence", SEEK_SET)) {
    ptrdiff_t whence = args[1].index, offset;
    if (!buffered_check_attached(self))
        return RAISED;
    if (whence < SEEK_SET || whence > SEEK_HOLE)
        return raise_error(&ValueError, "whence value %zd unsupported", whence);
    if (!buffered_check_open(self, "seek of closed file") || !io_require(self->raw, NAME("seekable")) ||
        !value_to_size(args[0].value, &ValueError, &offset) || !buffered_check_attached(self) ||
        !buffered_enter(self))
        return RAISED;
    BUFFERED_ENTERED(self);
    if (seek_within_buffer(self, offset, (int)whence))
        return int_from(self->raw_position + logical_position(self));
    if (vm.raised || !buffered_flush_writes(self))
        return RAISED;
    off_t position =
        buffered_raw_seek(self, whence == SEEK_CUR ? offset + logical_position(self) : offset, (int)whence);
    if (position < 0)
        return RAISED;
    self->start = self->end = 0;
    return int_from(position);
}

METHOD(Buffered, truncate, POSITIONAL_OR(VALUE, "pos", NONE)) {
    if (!buffered_check_open(self, "truncate of closed file"))
        return RAISED;
    if (!self->writable)
        return io_unsupported("truncate");
    if (!flush(self, "truncate of closed file"))
        return RAISED;
    OWNED Value raw = retain(self->raw);
    self->raw_position = -1;
    return call_method(raw, NAME("truncate"), ARGUMENTS(args[0].value));
}

METHOD(Buffered, _dealloc_warn, POSITIONAL(VALUE, "source")) {
    OWNED Value raw = retain(self->raw);
    if (raw)
        release(call_method(raw, NAME("_dealloc_warn"), ARGUMENTS(args[0].value)));
    error_clear();
    return NONE;
}

METHOD(Buffered, __sizeof__) {
    return small_int((int64_t)(object_type_of(self)->size + (self->bytes ? self->capacity : 0)));
}

#define ASK_RAW(name)                                                                                        \
    METHOD(Buffered, name) {                                                                                 \
        return ask_raw(self, NAME(#name));                                                                   \
    }

ASK_RAW(readable)
ASK_RAW(writable)
ASK_RAW(seekable)
ASK_RAW(fileno)
ASK_RAW(isatty)

static Value get_closed(Value self) {
    return has_open_file(AS(Buffered, self)) ? FALSE : raw_attribute(self, NAME("closed"));
}

static Value get_name(Value self) {
    return raw_attribute(self, NAME("name"));
}

static Value get_mode(Value self) {
    return raw_attribute(self, NAME("mode"));
}

static Value buffered_repr(Value self) {
    OWNED Value name = io_describe_attribute(self, NAME("name"));
    if (name == RAISED || name == ABSENT)
        return name ? RAISED : str_from_format("<%T>", self);
    if (!repr_enter(self))
        return raise_error(&RuntimeError, "reentrant call inside %T.__repr__", self);
    Value repr = str_from_format("<%T name=%R>", self, name);
    repr_leave(self);
    return repr;
}

static Value buffered_next(Value self) {
    OWNED Value line = buffered_is_exact(self) ? buffered_read_line(AS(Buffered, self), SIZE_MAX)
                                               : io_call(self, NAME("readline"));
    if (line == RAISED)
        return RAISED;
    if (!is_bytes(line))
        return raise_error(&OSError, "readline() should have returned a bytes object, not '%T'", line);
    return AS(Bytes, line)->size ? value_move(&line) : EXHAUSTED;
}

static const Member shared_members[] = {
    NATIVE(Buffered, flush),
    NATIVE(Buffered, close),
    NATIVE(Buffered, detach),
    NATIVE(Buffered, tell),
    NATIVE(Buffered, seek),
    NATIVE(Buffered, truncate),
    NATIVE(Buffered, seekable),
    NATIVE(Buffered, fileno),
    NATIVE(Buffered, isatty),
    NATIVE(Buffered, _dealloc_warn),
    NATIVE(Buffered, __sizeof__),
    FIELD("raw", Buffered, raw),
    COMPUTED("closed", get_closed, NULL),
    COMPUTED("name", get_name, NULL),
    COMPUTED("mode", get_mode, NULL),
    MORE_MEMBERS(io_unpicklable_members),
    {0},
};

static const Member reader_members[] = {
    MORE_MEMBERS(shared_members), MORE_MEMBERS(buffered_read_members), NATIVE(Buffered, readable), {0}};
static const Member writer_members[] = {
    MORE_MEMBERS(shared_members), MORE_MEMBERS(buffered_write_members), NATIVE(Buffered, writable), {0}};
static const Member random_members[] = {
    MORE_MEMBERS(reader_members), MORE_MEMBERS(buffered_write_members), NATIVE(Buffered, writable), {0}};

#define BUFFERED_TYPE(variable, name, description, member_table, initializer, next_line)                     \
    BUILTIN_TYPE(                                                                                            \
        variable, name, .base = &buffered_base_type, .size = sizeof(Buffered), .flags = STREAM_FLAGS,        \
        .doc = description, .references = REFERENCES(Buffered, stream.dict, raw), .clear = buffered_clear,   \
        .members = member_table,                                                                             \
        .slots = {                                                                                           \
            .construct = io_construct, .initialize = initializer, .repr = buffered_repr, .next = next_line})

BUFFERED_TYPE(buffered_reader_type, "_io.BufferedReader", "A buffer for reading a raw stream.",
              reader_members, Reader_initialize, buffered_next);
BUFFERED_TYPE(buffered_writer_type, "_io.BufferedWriter", "A buffer for writing a raw stream.",
              writer_members, Writer_initialize, NULL);
BUFFERED_TYPE(buffered_random_type, "_io.BufferedRandom",
              "A buffer for reading and writing a seekable raw stream.", random_members, Random_initialize,
              buffered_next);

typedef struct {
    Stream stream;
    Value reader, writer;
} Pair;

INITIALIZER(Pair, "BufferedRWPair", POSITIONAL(VALUE, "reader"), POSITIONAL(VALUE, "writer"),
            POSITIONAL_OR(INDEX, "buffer_size", IO_DEFAULT_BUFFER_SIZE)) {
    if (!io_require(args[0].value, NAME("readable")) || !io_require(args[1].value, NAME("writable")))
        return RAISED;
    OWNED Value reader = buffered_new(&buffered_reader_type, args[0].value, args[2].index);
    OWNED Value writer =
        reader == RAISED ? RAISED : buffered_new(&buffered_writer_type, args[1].value, args[2].index);
    if (writer == RAISED)
        return RAISED;
    replace_taking(&self->reader, value_move(&reader));
    replace_taking(&self->writer, value_move(&writer));
    return NONE;
}

static Value forward(Value side, Value method, const Arguments *call) {
    OWNED Value held = retain(side);
    return held ? call_method(held, method, call)
                : raise_error(&ValueError, "I/O operation on uninitialized object");
}

#define FORWARD(name, side)                                                                                  \
    UNBOUND_NATIVE(Pair, name, NATIVE_METHOD) {                                                              \
        return forward(AS(Pair, self)->side, NAME(#name), call);                                             \
    }

FORWARD(read, reader)
FORWARD(read1, reader)
FORWARD(readinto, reader)
FORWARD(readinto1, reader)
FORWARD(peek, reader)
FORWARD(readable, reader)
FORWARD(write, writer)
FORWARD(flush, writer)
FORWARD(writable, writer)

METHOD(Pair, close) {
    release(forward(self->writer, NAME("close"), NO_ARGUMENTS));
    Value earlier = error_take();
    return io_chain_error_taking(earlier, forward(self->reader, NAME("close"), NO_ARGUMENTS));
}

METHOD(Pair, isatty) {
    Value answer = forward(self->writer, NAME("isatty"), NO_ARGUMENTS);
    return answer == FALSE ? forward(self->reader, NAME("isatty"), NO_ARGUMENTS) : answer;
}

static Value get_pair_closed(Value self) {
    Value writer = AS(Pair, self)->writer;
    return writer ? get_closed(writer)
                  : raise_error(&RuntimeError, "the BufferedRWPair object is being garbage-collected");
}

static const Member pair_members[] = {
    NATIVE(Pair, read),
    NATIVE(Pair, read1),
    NATIVE(Pair, readinto),
    NATIVE(Pair, readinto1),
    NATIVE(Pair, peek),
    NATIVE(Pair, readable),
    NATIVE(Pair, write),
    NATIVE(Pair, flush),
    NATIVE(Pair, writable),
    NATIVE(Pair, close),
    NATIVE(Pair, isatty),
    COMPUTED("closed", get_pair_closed, NULL),
    {0},
};

BUILTIN_TYPE(buffered_pair_type, "_io.BufferedRWPair", .base = &buffered_base_type, .size = sizeof(Pair),
             .flags = STREAM_FLAGS, .doc = "A buffered reader and a buffered writer as one stream.",
             .references = REFERENCES(Pair, stream.dict, writer), .members = pair_members,
             .slots = {.construct = io_construct, .initialize = Pair_initialize});
