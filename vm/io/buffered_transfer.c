/* Moving bytes through the buffer of a buffered stream. */
#include "vm/buffers/export.h"
#include "vm/io/buffered.h"
#include "vm/text/scratch.h"

#include <errno.h>
#include <unistd.h>

static FileIO *plain_file(const Buffered *self) {
    return is_exact(self->raw, &file_io_type) ? AS(FileIO, self->raw) : NULL;
}

/* Python code gets memory of its own, since it might keep the view. */
static ptrdiff_t transfer_by_method(Buffered *self, Value method, Value memory, size_t size) {
    OWNED Value raw = retain(self->raw);
    OWNED Value view = memoryview_from_object(memory);
    OWNED Value result = call_method(raw, method, ARGUMENTS(view));
    while (result == RAISED && error_catch(&InterruptedError))
        result = call_method(raw, method, ARGUMENTS(view));
    if (result == RAISED || result == NONE)
        return result == NONE ? IO_WOULD_BLOCK : IO_RAISED;
    ptrdiff_t count;
    if (!value_to_size(result, &ValueError, &count))
        raise_error_from_pending(&OSError, "raw %S() failed", method);
    else if ((size_t)count > size)
        raise_error(&OSError, "raw %S() returned invalid length %zd (should have been between 0 and %zu)",
                    method, count, size);
    return vm.raised ? IO_RAISED : count;
}

static ptrdiff_t note_transfer(Buffered *self, ptrdiff_t count) {
    if (count > 0 && self->raw_position >= 0)
        self->raw_position += count;
    return count;
}

static ptrdiff_t raw_read(Buffered *self, char *bytes, size_t size) {
    if (plain_file(self))
        return note_transfer(self, file_io_read(plain_file(self), bytes, size));
    OWNED Value memory = call_value(value_of(&bytearray_type), ARGUMENTS(small_int((int64_t)size)));
    ptrdiff_t count = memory == RAISED ? IO_RAISED : transfer_by_method(self, NAME("readinto"), memory, size);
    if (count > 0)
        memcpy(bytes, AS(ByteArray, memory)->bytes, MIN((size_t)count, AS(ByteArray, memory)->size));
    return note_transfer(self, count);
}

static ptrdiff_t raw_write(Buffered *self, Text text) {
    OWNED Value memory = plain_file(self) ? ABSENT : bytes_from_text(text);
    ptrdiff_t count = memory ? transfer_by_method(self, NAME("write"), memory, text.length)
                             : file_io_write(plain_file(self), text);
    note_transfer(self, count);
    return io_heed_short_write(count, text.length) ? count : IO_RAISED;
}

static off_t note_position_taking(Buffered *self, Value answer) {
    OWNED Value result = answer;
    ptrdiff_t position = IO_RAISED;
    if (result != RAISED && value_to_size(result, &ValueError, &position) && position < 0)
        raise_error(&OSError, "Raw stream returned invalid position %zd", position);
    return self->raw_position = vm.raised ? IO_RAISED : position;
}

off_t buffered_raw_seek(Buffered *self, off_t offset, int whence) {
    if (plain_file(self))
        return self->raw_position = file_io_seek(plain_file(self), offset, whence);
    OWNED Value raw = retain(self->raw);
    OWNED Value target = int_from(offset);
    return note_position_taking(self, call_method(raw, NAME("seek"), ARGUMENTS(target, small_int(whence))));
}

off_t buffered_raw_tell(Buffered *self) {
    return plain_file(self) ? buffered_raw_seek(self, 0, SEEK_CUR)
                            : note_position_taking(self, io_call(self->raw, NAME("tell")));
}

static void restart_buffer(Buffered *self, bool writing) {
    if (!self->bytes)
        self->bytes = heap_allocate(self->capacity);
    self->start = self->end = 0;
    self->writing = writing;
}

void buffered_free_memory(Buffered *self) {
    if (self->bytes)
        heap_free(self->bytes, self->capacity);
    self->bytes = NULL;
    self->start = self->end = 0;
    self->writing = false;
}

static COLD ptrdiff_t fail_to_write(size_t accepted) {
    OWNED Value message = str_from_string("write could not complete without blocking");
    OWNED Value error = call_value(value_of(&BlockingIOError),
                                   ARGUMENTS(small_int(EAGAIN), message, small_int((int64_t)accepted)));
    if (error != RAISED)
        raise_exception(error);
    return IO_RAISED;
}

/* 0 once the buffer is empty. */
static ptrdiff_t drain(Buffered *self) {
    while (self->writing && self->start < self->end) {
        ptrdiff_t count = raw_write(self, (Text){self->bytes + self->start, self->end - self->start});
        if (count < 0)
            return count;
        self->start += count;
    }
    if (self->writing)
        restart_buffer(self, false);
    return 0;
}

bool buffered_flush_writes(Buffered *self) {
    ptrdiff_t status = drain(self);
    return status == IO_WOULD_BLOCK ? !fail_to_write(0) : !status;
}

bool buffered_empty(Buffered *self) {
    if (!buffered_flush_writes(self))
        return false;
    off_t ahead = (off_t)buffered_ahead(self);
    self->start = self->end = 0;
    return !ahead || buffered_raw_seek(self, -ahead, SEEK_CUR) >= 0;
}

/* Keeps as much as fits, and returns how much that is. */
static size_t keep_for_writing(Buffered *self, Text text) {
    if (!self->writing)
        restart_buffer(self, true);
    memmove(self->bytes, self->bytes + self->start, self->end - self->start);
    self->end -= self->start;
    self->start = 0;
    text.length = MIN(text.length, self->capacity - self->end);
    self->end = text_copy(self->bytes + self->end, text) - self->bytes;
    return text.length;
}

static ptrdiff_t write_past_buffer(Buffered *self, Text text) {
    if (!self->writing && !buffered_empty(self))
        return IO_RAISED;
    size_t done = 0;
    ptrdiff_t count = drain(self);
    while (count >= 0 && text.length - done > self->capacity) {
        count = raw_write(self, text_from(text, done));
        done += MAX(count, 0);
    }
    if (count == IO_RAISED)
        return IO_RAISED;
    done += keep_for_writing(self, text_from(text, done));
    return done < text.length ? fail_to_write(done) : (ptrdiff_t)done;
}

ptrdiff_t buffered_write(Value stream, Text text) {
    Buffered *self = AS(Buffered, stream);
    if (!buffered_enter(self))
        return IO_RAISED;
    BUFFERED_ENTERED(self);
    if (!buffered_check_open(self, "write to closed file"))
        return IO_RAISED;
    if (!self->writing || text.length > self->capacity - self->end)
        return write_past_buffer(self, text);
    self->end = text_copy(self->bytes + self->end, text) - self->bytes;
    return (ptrdiff_t)text.length;
}

VALUE_METHOD(Buffered, write, POSITIONAL(BYTES, "buffer")) {
    PINNED ByteView data = view_pin(args[0].bytes);
    ptrdiff_t count = buffered_write(self, view_text(data));
    return count < 0 ? RAISED : small_int(count);
}

const Member buffered_write_members[] = {NATIVE(Buffered, write), {0}};

/* Takes up to `size` bytes of what has been read ahead. */
static Text take(Buffered *self, size_t size) {
    Text text = {self->bytes ? self->bytes + self->start : "", MIN(size, buffered_ahead(self))};
    self->start += text.length;
    return text;
}

static ptrdiff_t fill(Buffered *self) {
    if (!buffered_flush_writes(self))
        return IO_RAISED;
    restart_buffer(self, false);
    ptrdiff_t count = raw_read(self, self->bytes, self->capacity);
    self->end = MAX(count, 0);
    return count;
}

/* With `once`, there is at most one raw read. Whole buffers' worth go straight to their place. */
static ptrdiff_t read_into(Buffered *self, char *bytes, size_t size, bool once) {
    if (size <= buffered_ahead(self))
        return text_copy(bytes, take(self, size)) - bytes;
    if (!buffered_enter(self))
        return IO_RAISED;
    BUFFERED_ENTERED(self);
    size_t done = text_copy(bytes, take(self, size)) - bytes;
    if (done == size)
        return (ptrdiff_t)done;
    ptrdiff_t count = buffered_empty(self) ? 1 : IO_RAISED;
    while (count > 0 && done < size) {
        size_t wanted = size - done;
        if (wanted >= self->capacity) {
            count = raw_read(self, bytes + done, once ? wanted : wanted - wanted % self->capacity);
            done += MAX(count, 0);
        } else if (once && done) {
            break;
        } else if ((count = fill(self)) > 0) {
            done = text_copy(bytes + done, take(self, wanted)) - bytes;
        }
        if (once)
            break;
    }
    return count == IO_RAISED || (count == IO_WOULD_BLOCK && !done) ? count : (ptrdiff_t)done;
}

static Value read_bytes(Buffered *self, size_t size, bool once) {
    if (size <= buffered_ahead(self) || (once && buffered_ahead(self)))
        return bytes_from_text(take(self, size));
    if (!text_admits(size))
        return RAISED;
    OWNED Value data = value_of(bytes_allocate(size));
    ptrdiff_t count = read_into(self, AS(Bytes, data)->bytes, size, once);
    if (count == IO_RAISED || (count == IO_WOULD_BLOCK && !once))
        return count == IO_RAISED ? RAISED : NONE;
    return bytes_shorten_taking(AS(Bytes, value_move(&data)), MAX(count, 0));
}

static Value read_all(Buffered *self) {
    if (!buffered_enter(self))
        return RAISED;
    BUFFERED_ENTERED(self);
    SCRATCH(all);
    buffer_append(&all, take(self, SIZE_MAX));
    OWNED Value raw = retain(self->raw);
    OWNED Value method = buffered_empty(self) ? attribute_find(raw, NAME("readall")) : RAISED;
    self->raw_position = -1;
    if (method == ABSENT)
        return io_read_until_end(raw, NO_ARGUMENTS, &all);
    OWNED Value rest = method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
    if (rest != RAISED && rest != NONE && !is_bytes(rest))
        return raise_error(&TypeError, "readall() should return bytes");
    if (rest == RAISED || !all.length)
        return value_move(&rest);
    if (rest != NONE)
        buffer_append(&all, bytes_text(rest));
    return bytes_from_buffer(&all);
}

METHOD(Buffered, read, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    if (!io_read_size(args[0].value, &size) || !buffered_check_attached(self))
        return RAISED;
    if (size < -1)
        return raise_error(&ValueError, "read length must be non-negative or -1");
    if (!buffered_check_open(self, "read of closed file"))
        return RAISED;
    return size < 0 ? read_all(self) : read_bytes(self, size, false);
}

Value buffered_read_once(Value stream, ptrdiff_t size) {
    Buffered *self = AS(Buffered, stream);
    if (!buffered_check_open(self, "read of closed file"))
        return RAISED;
    return read_bytes(self, size < 0 ? self->capacity : (size_t)size, true);
}

VALUE_METHOD(Buffered, read1, POSITIONAL_OR(INDEX, "size", -1)) {
    return buffered_read_once(self, args[0].index);
}

static Value read_into_object(Buffered *self, Value target, bool once) {
    ByteView view;
    if (!export_view_writable(target, once ? "readinto1" : "readinto", &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    if (!buffered_check_open(self, "readinto of closed file"))
        return RAISED;
    ptrdiff_t count = read_into(self, view.bytes, view.length, once);
    return count == IO_RAISED ? RAISED : count == IO_WOULD_BLOCK ? NONE : small_int(count);
}

METHOD(Buffered, readinto, POSITIONAL(VALUE, "buffer")) {
    return read_into_object(self, args[0].value, false);
}

METHOD(Buffered, readinto1, POSITIONAL(VALUE, "buffer")) {
    return read_into_object(self, args[0].value, true);
}

static Text ahead(const Buffered *self, size_t limit) {
    return (Text){self->bytes ? self->bytes + self->start : "", MIN(limit, buffered_ahead(self))};
}

METHOD(Buffered, peek, POSITIONAL_OR(INDEX, "size", 0)) {
    if (!buffered_check_open(self, "peek of closed file") || !buffered_enter(self))
        return RAISED;
    BUFFERED_ENTERED(self);
    return !buffered_ahead(self) && fill(self) == IO_RAISED ? RAISED : bytes_from_text(ahead(self, SIZE_MAX));
}

Value buffered_read_line(Buffered *self, size_t limit) {
    if (!buffered_check_open(self, "readline of closed file"))
        return RAISED;
    ptrdiff_t end = newline_find_line_end(NEWLINE_LF, ahead(self, limit));
    if (end != NOT_FOUND)
        return bytes_from_text(take(self, end));
    if (!buffered_enter(self))
        return RAISED;
    BUFFERED_ENTERED(self);
    SCRATCH(line);
    for (;;) {
        end = newline_find_line_end(NEWLINE_LF, ahead(self, limit - line.length));
        buffer_append(&line, take(self, end == NOT_FOUND ? limit - line.length : (size_t)end));
        ptrdiff_t count = end == NOT_FOUND && line.length < limit ? fill(self) : 0;
        if (count <= 0)
            return count == IO_RAISED ? RAISED : bytes_from_buffer(&line);
    }
}

METHOD(Buffered, readline, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t limit;
    return io_read_size(args[0].value, &limit) ? buffered_read_line(self, limit) : RAISED;
}

const Member buffered_read_members[] = {
    NATIVE(Buffered, read),
    NATIVE(Buffered, read1),
    NATIVE(Buffered, readinto),
    NATIVE(Buffered, readinto1),
    NATIVE(Buffered, peek),
    NATIVE(Buffered, readline),
    {0},
};
