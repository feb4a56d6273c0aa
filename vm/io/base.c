/* The abstract classes _IOBase, _RawIOBase, _BufferedIOBase and _TextIOBase. */
#include "vm/buffers/export.h"
#include "vm/io/stream.h"
#include "vm/text/scratch.h"

Type *io_unsupported_type(void) {
    static Value type;
    if (!type) {
        OWNED Value bases = TUPLE_OF(value_of(&OSError), value_of(&ValueError));
        type = type_new_class("io.UnsupportedOperation", bases);
    }
    return AS(Type, type);
}

Value io_unsupported(const char *message) {
    return raise_error(io_unsupported_type(), "%s", message);
}

bool io_fail_closed(void) {
    return fail_with(&ValueError, "I/O operation on closed file.");
}

Value io_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return value_of(object_new(AS(Type, type)));
}

Value io_call(Value stream, Value name) {
    OWNED Value held = retain(stream);
    return call_method(held, name, NO_ARGUMENTS);
}

Answer io_is_closed(Value stream) {
    OWNED Value held = retain(stream);
    OWNED Value closed = attribute_find(held, NAME("closed"));
    return closed == RAISED ? ANSWER_RAISED : closed ? value_truth(closed) : ANSWER_NO;
}

static bool check_open(Value stream) {
    Answer closed = io_is_closed(stream);
    return closed == ANSWER_YES ? io_fail_closed() : closed == ANSWER_NO;
}

bool io_require(Value stream, Value ability) {
    OWNED Value answer = io_call(stream, ability);
    return answer == TRUE ||
           (answer != RAISED && fail_with(io_unsupported_type(), "File or stream is not %S.", ability));
}

bool io_read_size(Value argument, ptrdiff_t *size) {
    *size = -1;
    if (argument != NONE && !has_index(argument))
        return fail_with(&TypeError, "argument should be integer or None, not '%T'", argument);
    return argument == NONE || value_to_size(argument, &OverflowError, size);
}

bool io_read_offset(Value argument, off_t *offset) {
    ptrdiff_t number = 0;
    bool succeeded = value_to_size(argument, &OverflowError, &number);
    *offset = number;
    return succeeded;
}

void io_wrap(Stream *wrapper, Value *place, Value inner) {
    if (*place && has_type(*place, &io_base_type) && AS(Stream, *place)->wrapper == wrapper)
        AS(Stream, *place)->wrapper = NULL;
    if (inner && has_type(inner, &io_base_type))
        AS(Stream, inner)->wrapper = wrapper;
    replace_taking(place, retain(inner));
}

Value io_chain_error_taking(Value earlier, Value result) {
    if (!earlier)
        return result;
    if (result != RAISED) {
        release(result);
        error_restore_taking(earlier);
    } else {
        exception_set_context(vm.raised, earlier);
        release(earlier);
    }
    return RAISED;
}

Value io_flush_for_closing(Stream *self, Value inner) {
    if (self->finalizing) {
        release(call_method(inner, NAME("_dealloc_warn"), ARGUMENTS(value_of(self))));
        error_clear();
    }
    release(io_call(value_of(self), NAME("flush")));
    return error_take();
}

Value io_describe_attribute(Value stream, Value name) {
    Value value = attribute_find(stream, name);
    return value == RAISED && error_catch(&ValueError) ? ABSENT : value;
}

bool io_restore_position(Value saved, const char *ordinal, size_t *position) {
    ptrdiff_t number;
    *position = 0;
    if (!is_int(saved))
        return fail_with(&TypeError, "%s item of state must be an integer, not %T", ordinal, saved);
    if (!value_to_size(saved, &OverflowError, &number))
        return false;
    *position = MAX(number, 0);
    return number >= 0 || fail_with(&ValueError, "position value cannot be negative");
}

bool io_restore_dict(Stream *self, Value saved, const char *ordinal) {
    if (saved == NONE)
        return true;
    if (!is_dict(saved))
        return fail_with(&TypeError, "%s item of state should be a dict, got a %T", ordinal, saved);
    if (!self->dict)
        self->dict = dict_new();
    return dict_merge(self->dict, saved, true);
}

VALUE_METHOD(Unpicklable, __getstate__) {
    return raise_error(&TypeError, "cannot pickle '%s' instances", type_short_name(type_of(self)));
}

const Member io_unpicklable_members[] = {NATIVE(Unpicklable, __getstate__), {0}};

static void stream_finalize(Value self) {
    Stream *stream = AS(Stream, self);
    if (stream->wrapper && stream->wrapper->object.flags & OBJECT_UNREACHED)
        object_finalize(&stream->wrapper->object);
    OWNED Value closed = attribute_find(self, NAME("closed"));
    if (closed == RAISED || !closed || value_truth(closed) != ANSWER_NO) {
        error_clear();
        return;
    }
    stream->finalizing = true;
    OWNED Value result = io_call(self, NAME("close"));
    if (result == RAISED)
        error_report_unraisable(self);
}

static Value stream_closed(Value self) {
    return bool_from(AS(Stream, self)->closed);
}

METHOD(Stream, close) {
    if (self->closed)
        return NONE;
    bool flushed = io_flush(value_of(self));
    self->closed = true;
    return none_or_raised(flushed);
}

METHOD(Stream, flush) {
    return none_or_raised(!self->closed || io_fail_closed());
}

VALUE_METHOD(Stream, seek, POSITIONAL(VALUE, "offset"), POSITIONAL_OR(INDEX, "whence", 0)) {
    return io_unsupported("seek");
}

VALUE_METHOD(Stream, tell) {
    return call_method(self, NAME("seek"), ARGUMENTS(small_int(0), small_int(1)));
}

VALUE_METHOD(Stream, truncate, POSITIONAL_OR(VALUE, "size", NONE)) {
    return io_unsupported("truncate");
}

VALUE_METHOD(Stream, fileno) {
    return io_unsupported("fileno");
}

VALUE_METHOD(Stream, readable) {
    return FALSE;
}

VALUE_METHOD(Stream, writable) {
    return FALSE;
}

VALUE_METHOD(Stream, seekable) {
    return FALSE;
}

VALUE_METHOD(Stream, isatty) {
    return check_open(self) ? FALSE : RAISED;
}

VALUE_METHOD(Stream, _checkClosed, REST("message")) {
    return none_or_raised(check_open(self));
}

VALUE_METHOD(Stream, _checkReadable, REST("message")) {
    return io_require(self, NAME("readable")) ? TRUE : RAISED;
}

VALUE_METHOD(Stream, _checkWritable, REST("message")) {
    return io_require(self, NAME("writable")) ? TRUE : RAISED;
}

VALUE_METHOD(Stream, _checkSeekable, REST("message")) {
    return io_require(self, NAME("seekable")) ? TRUE : RAISED;
}

static Value stream_iter(Value self) {
    return check_open(self) ? retain(self) : RAISED;
}

VALUE_METHOD(Stream, __enter__) {
    return stream_iter(self);
}

VALUE_METHOD(Stream, __exit__, REST("exception")) {
    return io_call(self, NAME("close"));
}

static Value read_bytes_by(Value stream, Value method, size_t size, const char *complaint) {
    OWNED Value data = call_method(stream, method, ARGUMENTS(int_from((int64_t)size)));
    return data == RAISED || is_bytes(data) ? value_move(&data)
                                            : raise_error(&OSError, complaint, method, data);
}

static const char NOT_BYTES[] = "%S() should have returned a bytes object, not '%T'";

/* How much can be read without passing the end of the line. */
static ptrdiff_t look_ahead(Value stream, size_t limit) {
    OWNED Value ahead = read_bytes_by(stream, NAME("peek"), 1, NOT_BYTES);
    if (ahead == RAISED)
        return IO_RAISED;
    size_t size = MIN(AS(Bytes, ahead)->size, limit);
    ptrdiff_t end = newline_find_line_end(NEWLINE_LF, (Text){AS(Bytes, ahead)->bytes, size});
    return end == NOT_FOUND ? (ptrdiff_t)MAX(size, 1) : end;
}

VALUE_METHOD(Stream, readline, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t limit;
    if (!io_read_size(args[0].value, &limit))
        return RAISED;
    OWNED Value peek = attribute_find(self, NAME("peek"));
    if (peek == RAISED)
        return RAISED;
    SCRATCH(line);
    while (line.length < (size_t)limit && !text_ends_with(buffer_text(&line), TEXT("\n"))) {
        ptrdiff_t wanted = peek ? look_ahead(self, (size_t)limit - line.length) : 1;
        OWNED Value data =
            wanted == IO_RAISED ? RAISED : read_bytes_by(self, NAME("read"), wanted, NOT_BYTES);
        if (data == RAISED)
            return RAISED;
        if (!AS(Bytes, data)->size)
            break;
        buffer_append(&line, bytes_text(data));
    }
    return bytes_from_buffer(&line);
}

static Value stream_next(Value self) {
    OWNED Value line = io_call(self, NAME("readline"));
    ptrdiff_t length = line == RAISED ? -1 : value_length(line);
    return length > 0 ? value_move(&line) : length ? RAISED : EXHAUSTED;
}

VALUE_METHOD(Stream, readlines, POSITIONAL_OR(VALUE, "hint", NONE)) {
    ptrdiff_t hint;
    if (!io_read_size(args[0].value, &hint))
        return RAISED;
    if (hint <= 0)
        return list_from_iterable(self);
    OWNED Value iterator = iter_open(self);
    OWNED Value lines = list_new();
    for (ptrdiff_t length; iterator != RAISED && hint >= 0; hint -= length) {
        OWNED Value line = iter_next(iterator);
        if (line == EXHAUSTED)
            break;
        if (line == RAISED || (length = value_length(line)) < 0)
            return RAISED;
        list_append(lines, line);
    }
    return iterator == RAISED ? RAISED : value_move(&lines);
}

VALUE_METHOD(Stream, writelines, POSITIONAL(VALUE, "lines")) {
    OWNED Value iterator = check_open(self) ? iter_open(args[0].value) : RAISED;
    while (iterator != RAISED) {
        OWNED Value line = iter_next(iterator);
        if (line == EXHAUSTED)
            return NONE;
        if (line == RAISED || !io_write_text(self, line))
            break;
    }
    return RAISED;
}

static const Member stream_members[] = {
    NATIVE(Stream, close),
    NATIVE(Stream, flush),
    NATIVE(Stream, seek),
    NATIVE(Stream, tell),
    NATIVE(Stream, truncate),
    NATIVE(Stream, fileno),
    NATIVE(Stream, readable),
    NATIVE(Stream, writable),
    NATIVE(Stream, seekable),
    NATIVE(Stream, isatty),
    NATIVE(Stream, _checkClosed),
    NATIVE(Stream, _checkReadable),
    NATIVE(Stream, _checkWritable),
    NATIVE(Stream, _checkSeekable),
    NATIVE(Stream, __enter__),
    NATIVE(Stream, __exit__),
    NATIVE(Stream, readline),
    NATIVE(Stream, readlines),
    NATIVE(Stream, writelines),
    COMPUTED("closed", stream_closed, NULL),
    MORE_MEMBERS(instance_dict_members),
    {0},
};

static Value abstract_construct(Value type, const Arguments *call) {
    if ((call->count || call->keywords) && AS(Type, type)->slots.initialize == object_type.slots.initialize)
        return raise_error(&TypeError, "%s() takes no arguments", AS(Type, type)->name);
    return io_construct(type, call);
}

BUILTIN_TYPE(io_base_type, "_io._IOBase", .size = sizeof(Stream), .flags = STREAM_FLAGS,
             .doc = "The base of all streams.", .attributes_offset = offsetof(Stream, dict),
             .references = REFERENCES(Stream, dict, dict), .members = stream_members,
             .slots = {.construct = abstract_construct,
                       .finalize = stream_finalize,
                       .iter = stream_iter,
                       .next = stream_next});

VALUE_METHOD(RawBase, read, POSITIONAL_OR(INDEX, "size", -1)) {
    if (args[0].index < 0)
        return io_call(self, NAME("readall"));
    OWNED Value room = call_value(value_of(&bytearray_type), ARGUMENTS(int_from(args[0].index)));
    OWNED Value result = room == RAISED ? RAISED : call_method(self, NAME("readinto"), ARGUMENTS(room));
    ptrdiff_t count;
    if (result == RAISED || result == NONE)
        return result;
    if (!value_to_size(result, &ValueError, &count))
        return RAISED;
    if ((size_t)count > AS(ByteArray, room)->size)
        return raise_error(&ValueError, "readinto returned %zd outside buffer size %zu", count,
                           AS(ByteArray, room)->size);
    return bytes_from_text((Text){AS(ByteArray, room)->bytes, count});
}

Value io_read_until_end(Value raw, const Arguments *call, Buffer *so_far) {
    for (;;) {
        OWNED Value data = call_method(raw, NAME("read"), call);
        if (data == RAISED || (data == NONE && !so_far->length))
            return data;
        if (data != NONE && !is_bytes(data))
            return raise_error(&TypeError, "read() should return bytes");
        if (data == NONE || !AS(Bytes, data)->size)
            return bytes_from_buffer(so_far);
        buffer_append(so_far, bytes_text(data));
    }
}

VALUE_METHOD(RawBase, readall) {
    SCRATCH(all);
    return io_read_until_end(self, ARGUMENTS(small_int(IO_DEFAULT_BUFFER_SIZE)), &all);
}

VALUE_METHOD(RawBase, readinto, REST("buffer")) {
    return raise_with_value(&NotImplementedError, ABSENT);
}

static const Member raw_members[] = {NATIVE(RawBase, read),
                                     NATIVE(RawBase, readall),
                                     NATIVE(RawBase, readinto),
                                     NATIVE_AS("write", RawBase, readinto),
                                     {0}};

BUILTIN_TYPE(raw_base_type, "_io._RawIOBase", .base = &io_base_type, .flags = STREAM_FLAGS,
             .doc = "The base of unbuffered binary streams.", .members = raw_members);

static Value read_into_by(Value self, Value method, Value target, const char *function) {
    ByteView view;
    if (!export_view_writable(target, function, &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    OWNED Value data = call_method(self, method, ARGUMENTS(small_int((int64_t)view.length)));
    if (data == RAISED)
        return RAISED;
    if (!is_bytes(data))
        return raise_error(&TypeError, "read() should return bytes");
    if (AS(Bytes, data)->size > view.length)
        return raise_error(&ValueError, "read() returned too much data: %zu bytes requested, %zu returned",
                           view.length, AS(Bytes, data)->size);
    return small_int(text_copy(view.bytes, bytes_text(data)) - view.bytes);
}

VALUE_METHOD(BufferedBase, readinto, POSITIONAL(VALUE, "buffer")) {
    return read_into_by(self, NAME("read"), args[0].value, "readinto");
}

VALUE_METHOD(BufferedBase, readinto1, POSITIONAL(VALUE, "buffer")) {
    return read_into_by(self, NAME("read1"), args[0].value, "readinto1");
}

VALUE_METHOD(Abstract, detach) {
    return io_unsupported("detach");
}

VALUE_METHOD(Abstract, read, POSITIONAL_OR(INDEX, "size", -1)) {
    return io_unsupported("read");
}

VALUE_METHOD(Abstract, read1, POSITIONAL_OR(INDEX, "size", -1)) {
    return io_unsupported("read1");
}

VALUE_METHOD(Abstract, readline, POSITIONAL_OR(INDEX, "size", -1)) {
    return io_unsupported("readline");
}

VALUE_METHOD(Abstract, write, POSITIONAL(VALUE, "data")) {
    return io_unsupported("write");
}

static const Member buffered_members[] = {
    NATIVE(Abstract, detach),
    NATIVE(Abstract, read),
    NATIVE(Abstract, read1),
    NATIVE(Abstract, write),
    NATIVE(BufferedBase, readinto),
    NATIVE(BufferedBase, readinto1),
    {0},
};

BUILTIN_TYPE(buffered_base_type, "_io._BufferedIOBase", .base = &io_base_type, .flags = STREAM_FLAGS,
             .doc = "The base of buffered binary streams.", .members = buffered_members);

static Value always_none(Value self MAYBE_UNUSED) {
    return NONE;
}

static const Member text_members[] = {
    NATIVE(Abstract, detach),
    NATIVE(Abstract, read),
    NATIVE(Abstract, readline),
    NATIVE(Abstract, write),
    COMPUTED("encoding", always_none, NULL),
    COMPUTED("errors", always_none, NULL),
    COMPUTED("newlines", always_none, NULL),
    {0},
};

BUILTIN_TYPE(text_base_type, "_io._TextIOBase", .base = &io_base_type, .flags = STREAM_FLAGS,
             .doc = "The base of text streams.", .members = text_members);
