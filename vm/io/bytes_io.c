/* BytesIO. It shares the bytes that it starts with until the first change, and then holds a bytearray. */
#include "vm/buffers/export.h"
#include "vm/io/stream.h"
#include "vm/text/strand.h"

#include <unistd.h>

typedef struct {
    Stream stream;
    Value contents; /* ABSENT once closed */
    size_t position;
} BytesIO;

static bool check_open(const BytesIO *self) {
    return self->contents || io_fail_closed();
}

static bool check_unexported(const BytesIO *self) {
    return !is_exact(self->contents, &bytearray_type) || !AS(ByteArray, self->contents)->exports ||
           fail_with(&BufferError, "Existing exports of data: object cannot be re-sized");
}

static Text contents_of(const BytesIO *self) {
    return strand_of(self->contents).text;
}

static ByteArray *mutable_contents(BytesIO *self) {
    if (is_bytes(self->contents))
        replace_taking(&self->contents, bytearray_from_text(contents_of(self)));
    return AS(ByteArray, self->contents);
}

static Text unread(const BytesIO *self, size_t limit) {
    Text text = contents_of(self);
    text = text_from(text, MIN(self->position, text.length));
    return (Text){text.bytes, MIN(text.length, limit)};
}

static Value part_of(const BytesIO *self, Text text) {
    return is_bytes(self->contents) && text.length == contents_of(self).length ? retain(self->contents)
                                                                               : bytes_from_text(text);
}

static Value take(BytesIO *self, Text text) {
    self->position += text.length;
    return part_of(self, text);
}

static Value take_line(BytesIO *self, size_t limit) {
    Text text = unread(self, limit);
    ptrdiff_t end = newline_find_line_end(NEWLINE_LF, text);
    return take(self, end == NOT_FOUND ? text : (Text){text.bytes, end});
}

static Value bytes_io_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    BytesIO *self = object_new(AS(Type, type));
    self->contents = bytes_from_text(TEXT(""));
    return value_of(self);
}

static bool restart(BytesIO *self, Value initial) {
    ByteView view = {0};
    if ((initial != NONE && !value_view_bytes(initial, &view)) || !check_unexported(self))
        return false;
    self->position = 0;
    replace_taking(&self->contents,
                   is_exact(initial, &bytes_type) ? retain(initial) : bytes_from_text(view_text(view)));
    return true;
}

INITIALIZER(BytesIO, "BytesIO", NAMED_OR(VALUE, "initial_bytes", NONE)) {
    return none_or_raised(restart(self, args[0].value));
}

METHOD(BytesIO, read, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    return io_read_size(args[0].value, &size) && check_open(self) ? take(self, unread(self, size)) : RAISED;
}

METHOD(BytesIO, readline, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    return io_read_size(args[0].value, &size) && check_open(self) ? take_line(self, size) : RAISED;
}

static Value bytes_io_next(Value self) {
    BytesIO *stream = AS(BytesIO, self);
    return !check_open(stream) ? RAISED : unread(stream, 1).length ? take_line(stream, SIZE_MAX) : EXHAUSTED;
}

METHOD(BytesIO, readlines, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t hint = 0;
    if (args[0].value != NONE && !is_int(args[0].value))
        return raise_error(&TypeError, "integer argument expected, got '%T'", args[0].value);
    if (!io_read_size(args[0].value, &hint) || !check_open(self))
        return RAISED;
    Value lines = list_new();
    for (size_t start = self->position;
         unread(self, 1).length && (hint <= 0 || self->position - start < (size_t)hint);)
        list_append_taking(lines, take_line(self, SIZE_MAX));
    return lines;
}

METHOD(BytesIO, readinto, POSITIONAL(VALUE, "buffer")) {
    ByteView view;
    if (!export_view_writable(args[0].value, "readinto", &view) || !check_open(self))
        return RAISED;
    Text text = unread(self, view.length);
    memmove(view.bytes, text.bytes, text.length);
    self->position += text.length;
    return small_int((int64_t)text.length);
}

METHOD(BytesIO, write, POSITIONAL(BYTES, "b")) {
    Text text = view_text(args[0].bytes);
    if (!check_open(self) || !check_unexported(self))
        return RAISED;
    if (!text.length)
        return small_int(0);
    ByteArray *array = mutable_contents(self);
    size_t size = array->size, end = self->position + text.length;
    if (end > PTRDIFF_MAX)
        return raise_error(&OverflowError, "new buffer size too large");
    if (end > size && !bytearray_resize(array, end))
        return RAISED;
    if (self->position > size)
        memset(array->bytes + size, 0, self->position - size);
    text_copy(array->bytes + self->position, text);
    self->position = end;
    return small_int((int64_t)text.length);
}

METHOD(BytesIO, seek, POSITIONAL(INDEX, "pos"), POSITIONAL_OR(INDEX, "whence", SEEK_SET)) {
    ptrdiff_t position = args[0].index, whence = args[1].index;
    if (!check_open(self))
        return RAISED;
    if (whence == SEEK_SET && position < 0)
        return raise_error(&ValueError, "negative seek value %zd", position);
    if (whence < SEEK_SET || whence > SEEK_END)
        return raise_error(&ValueError, "invalid whence (%zd, should be 0, 1 or 2)", whence);
    size_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? self->position : contents_of(self).length;
    if (__builtin_add_overflow(position, origin, &position))
        return raise_error(&OverflowError, "new position too large");
    self->position = MAX(position, 0);
    return int_from((int64_t)self->position);
}

METHOD(BytesIO, tell) {
    return check_open(self) ? int_from((int64_t)self->position) : RAISED;
}

METHOD(BytesIO, truncate, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    if (!io_read_size(args[0].value, &size) || !check_open(self) || !check_unexported(self))
        return RAISED;
    if (args[0].value == NONE)
        size = (ptrdiff_t)self->position;
    if (size < 0)
        return raise_error(&ValueError, "negative size value %zd", size);
    return (size_t)size >= contents_of(self).length || bytearray_resize(mutable_contents(self), size)
               ? int_from(size)
               : RAISED;
}

METHOD(BytesIO, getvalue) {
    return check_open(self) ? part_of(self, contents_of(self)) : RAISED;
}

METHOD(BytesIO, getbuffer) {
    return check_open(self) ? memoryview_from_object(value_of(mutable_contents(self))) : RAISED;
}

METHOD(BytesIO, close) {
    if (!self->stream.finalizing && !check_unexported(self))
        return RAISED;
    replace_taking(&self->contents, ABSENT);
    return NONE;
}

METHOD(BytesIO, flush) {
    return none_or_raised(check_open(self));
}

METHOD(BytesIO, readable) {
    return check_open(self) ? TRUE : RAISED;
}

METHOD(BytesIO, __getstate__) {
    if (!check_open(self))
        return RAISED;
    return TUPLE_TAKING(part_of(self, contents_of(self)), int_from((int64_t)self->position),
                        self->stream.dict ? dict_copy(self->stream.dict) : NONE);
}

METHOD(BytesIO, __setstate__, POSITIONAL(VALUE, "state")) {
    Value state = args[0].value;
    if (!is_tuple(state) || tuple_length(state) < 3)
        return raise_error(&TypeError, "%T.__setstate__ argument should be 3-tuple, got %T", value_of(self),
                           state);
    Value *items = tuple_items(state);
    ByteView view;
    return none_or_raised(check_open(self) && value_view_bytes(items[0], &view) && restart(self, items[0]) &&
                          io_restore_position(items[1], "second", &self->position) &&
                          io_restore_dict(&self->stream, items[2], "third"));
}

METHOD(BytesIO, __sizeof__) {
    bool is_own = self->contents && AS(Object, self->contents)->references == 1;
    return small_int((int64_t)(object_type_of(self)->size + (is_own ? contents_of(self).length : 0)));
}

static Value get_closed(Value self) {
    return bool_from(!AS(BytesIO, self)->contents);
}

static const Member members[] = {
    NATIVE(BytesIO, read),
    NATIVE_AS("read1", BytesIO, read),
    NATIVE(BytesIO, readline),
    NATIVE(BytesIO, readlines),
    NATIVE(BytesIO, readinto),
    NATIVE(BytesIO, write),
    NATIVE(BytesIO, seek),
    NATIVE(BytesIO, tell),
    NATIVE(BytesIO, truncate),
    NATIVE(BytesIO, getvalue),
    NATIVE(BytesIO, getbuffer),
    NATIVE(BytesIO, close),
    NATIVE(BytesIO, flush),
    NATIVE(BytesIO, readable),
    NATIVE_AS("writable", BytesIO, readable),
    NATIVE_AS("seekable", BytesIO, readable),
    NATIVE(BytesIO, __getstate__),
    NATIVE(BytesIO, __setstate__),
    NATIVE(BytesIO, __sizeof__),
    COMPUTED("closed", get_closed, NULL),
    {0},
};

BUILTIN_TYPE(bytes_io_type, "_io.BytesIO", .base = &buffered_base_type, .size = sizeof(BytesIO),
             .flags = STREAM_FLAGS, .doc = "A binary stream in memory.",
             .references = REFERENCES(BytesIO, stream.dict, contents), .members = members,
             .slots = {.construct = bytes_io_construct,
                       .initialize = BytesIO_initialize,
                       .iter = iter_self,
                       .next = bytes_io_next});
