/* StringIO. It holds UTF-8, and knows its position both in characters and in bytes. */
#include "vm/io/stream.h"

#include <unistd.h>

typedef struct {
    Stream stream;
    Buffer text;
    size_t length;   /* in characters */
    size_t position; /* likewise; it may lie past the end */
    size_t offset;   /* of the position, or of the end */
    NewlineMode newline;
    NewlineFilter filter;
    bool initialized, closed;
} StringIO;

static bool check_initialized(const StringIO *self) {
    return self->initialized || fail_with(&ValueError, "I/O operation on uninitialized object");
}

static bool check_open(const StringIO *self) {
    return check_initialized(self) &&
           (!self->closed || fail_with(&ValueError, "I/O operation on closed file"));
}

static Text unread(const StringIO *self, size_t limit) {
    Text text = self->text.length ? text_from(buffer_text(&self->text), self->offset) : TEXT("");
    if (limit < text.length)
        text.length = self->length == self->text.length ? limit : utf8_offset(text, limit);
    return text;
}

static void move_to(StringIO *self, size_t position) {
    size_t from = MIN(self->position, self->length), to = MIN(position, self->length);
    if (to == self->length) {
        self->offset = self->text.length;
    } else {
        if (to < from)
            self->offset = from = 0;
        self->offset += unread(self, to - from).length;
    }
    self->position = position;
}

static Value take(StringIO *self, Text text) {
    Value str = self->length == self->text.length ? str_from_ascii(text) : str_from_text(text);
    self->position += AS(Str, str)->length;
    self->offset += text.length;
    return str;
}

static Value take_line(StringIO *self, size_t limit) {
    Text text = unread(self, limit);
    ptrdiff_t end = newline_find_line_end(self->newline, text);
    return take(self, end == NOT_FOUND ? text : (Text){text.bytes, end});
}

static bool put(StringIO *self, Value str) {
    Text text = str_text(str);
    size_t length = AS(Str, str)->length,
           gap = self->position > self->length ? self->position - self->length : 0;
    if (!length)
        return true;
    if (self->position > PTRDIFF_MAX - length)
        return fail_with(&OverflowError, "new buffer size too large");
    if (gap) {
        if (!text_admits(gap))
            return false;
        buffer_append_repeated(&self->text, 0, gap);
        self->length += gap;
        self->offset += gap;
    }
    size_t replaced = unread(self, length).length, tail = self->text.length - self->offset - replaced;
    buffer_reserve(&self->text, text.length);
    char *place = self->text.bytes + self->offset;
    if (tail && replaced != text.length)
        memmove(place + text.length, place + replaced, tail);
    text_copy(place, text);
    self->text.length += text.length - replaced;
    self->offset += text.length;
    self->position += length;
    self->length = MAX(self->length, self->position);
    return true;
}

static bool write_str(StringIO *self, Value str) {
    if (self->newline == NEWLINE_LF)
        return put(self, str);
    OWNED Value translated = newline_is_universal(self->newline)
                                 ? newline_filter(&self->filter, str, true)
                                 : newline_translate_output(self->newline, str);
    return put(self, translated);
}

static void string_io_clear(Value self) {
    StringIO *stream = AS(StringIO, self);
    buffer_free(&stream->text);
    stream->length = stream->position = stream->offset = 0;
}

static bool restart(StringIO *self, Value initial, Value newline) {
    NewlineMode mode = NEWLINE_LF;
    if (newline && newline != NONE && !is_str(newline))
        return fail_with(&TypeError, "newline must be str or None, not %T", newline);
    if (newline && !newline_read_mode(newline, &mode))
        return fail_with(&ValueError, "illegal newline value: %R", newline);
    if (initial != NONE && !is_str(initial))
        return fail_with(&TypeError, "initial_value must be str or None, not %T", initial);
    string_io_clear(value_of(self));
    self->newline = mode;
    self->filter = (NewlineFilter){.translates = mode == NEWLINE_UNIVERSAL};
    self->initialized = true;
    self->closed = false;
    return true;
}

INITIALIZER(StringIO, "StringIO", NAMED_OR(VALUE, "initial_value", NONE),
            NAMED_OR(VALUE, "newline", ABSENT)) {
    if (!restart(self, args[0].value, args[1].value) ||
        (args[0].value != NONE && !write_str(self, args[0].value)))
        return RAISED;
    move_to(self, 0);
    return NONE;
}

METHOD(StringIO, write, POSITIONAL(VALUE, "s")) {
    Value str = args[0].value;
    if (!is_str(str))
        return raise_error(&TypeError, "string argument expected, got '%T'", str);
    return check_open(self) && write_str(self, str) ? small_int((int64_t)AS(Str, str)->length) : RAISED;
}

METHOD(StringIO, read, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    return io_read_size(args[0].value, &size) && check_open(self) ? take(self, unread(self, size)) : RAISED;
}

METHOD(StringIO, readline, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    return io_read_size(args[0].value, &size) && check_open(self) ? take_line(self, size) : RAISED;
}

static Value string_io_next(Value self) {
    if (!check_open(AS(StringIO, self)))
        return RAISED;
    OWNED Value line = is_exact(self, &string_io_type) ? take_line(AS(StringIO, self), SIZE_MAX)
                                                       : io_call(self, NAME("readline"));
    if (line != RAISED && !is_str(line))
        return raise_error(&OSError, "readline() should have returned a str object, not '%T'", line);
    return line == RAISED || AS(Str, line)->size ? value_move(&line) : EXHAUSTED;
}

METHOD(StringIO, seek, POSITIONAL(INDEX, "pos"), POSITIONAL_OR(INDEX, "whence", SEEK_SET)) {
    ptrdiff_t position = args[0].index, whence = args[1].index;
    if (!check_open(self))
        return RAISED;
    if (whence < SEEK_SET || whence > SEEK_END)
        return raise_error(&ValueError, "Invalid whence (%zd, should be 0, 1 or 2)", whence);
    if (whence == SEEK_SET && position < 0)
        return raise_error(&ValueError, "Negative seek position %zd", position);
    if (whence != SEEK_SET && position)
        return raise_error(&OSError, "Can't do nonzero cur-relative seeks");
    move_to(self, whence == SEEK_SET ? (size_t)position : whence == SEEK_CUR ? self->position : self->length);
    return int_from((int64_t)self->position);
}

METHOD(StringIO, tell) {
    return check_open(self) ? int_from((int64_t)self->position) : RAISED;
}

METHOD(StringIO, truncate, POSITIONAL_OR(VALUE, "pos", NONE)) {
    ptrdiff_t size;
    if (!io_read_size(args[0].value, &size) || !check_open(self))
        return RAISED;
    size_t position = self->position;
    if (args[0].value == NONE)
        size = (ptrdiff_t)position;
    if (size < 0)
        return raise_error(&ValueError, "Negative size value %zd", size);
    move_to(self, size);
    self->text.length = self->offset;
    self->length = MIN(self->length, (size_t)size);
    move_to(self, position);
    return int_from(size);
}

static Value contents(const StringIO *self) {
    return check_open(self) ? str_from_counted(buffer_text(&self->text), self->length) : RAISED;
}

METHOD(StringIO, getvalue) {
    return contents(self);
}

METHOD(StringIO, close) {
    self->closed = true;
    string_io_clear(value_of(self));
    return NONE;
}

METHOD(StringIO, readable) {
    return check_open(self) ? TRUE : RAISED;
}

METHOD(StringIO, __getstate__) {
    return TUPLE_TAKING(contents(self), newline_mode_value(self->newline), int_from((int64_t)self->position),
                        self->stream.dict ? dict_copy(self->stream.dict) : NONE);
}

/* The saved text has had its newlines translated already. */
METHOD(StringIO, __setstate__, POSITIONAL(VALUE, "state")) {
    Value state = args[0].value;
    if (self->closed && !check_open(self))
        return RAISED;
    if (!is_tuple(state) || tuple_length(state) < 4)
        return raise_error(&TypeError, "%T.__setstate__ argument should be 4-tuple, got %T", value_of(self),
                           state);
    Value *items = tuple_items(state);
    size_t position;
    if (!restart(self, items[0], items[1]) || (items[0] != NONE && !put(self, items[0])) ||
        !io_restore_position(items[2], "third", &position))
        return RAISED;
    move_to(self, position);
    return none_or_raised(io_restore_dict(&self->stream, items[3], "fourth"));
}

static Value get_closed(Value self) {
    return check_initialized(AS(StringIO, self)) ? bool_from(AS(StringIO, self)->closed) : RAISED;
}

static Value get_newlines(Value self) {
    return check_open(AS(StringIO, self)) ? newline_kinds_seen(&AS(StringIO, self)->filter) : RAISED;
}

static Value get_line_buffering(Value self) {
    return check_open(AS(StringIO, self)) ? FALSE : RAISED;
}

static const Member members[] = {
    NATIVE(StringIO, write),
    NATIVE(StringIO, read),
    NATIVE(StringIO, readline),
    NATIVE(StringIO, seek),
    NATIVE(StringIO, tell),
    NATIVE(StringIO, truncate),
    NATIVE(StringIO, getvalue),
    NATIVE(StringIO, close),
    NATIVE(StringIO, readable),
    NATIVE_AS("writable", StringIO, readable),
    NATIVE_AS("seekable", StringIO, readable),
    NATIVE(StringIO, __getstate__),
    NATIVE(StringIO, __setstate__),
    COMPUTED("closed", get_closed, NULL),
    COMPUTED("newlines", get_newlines, NULL),
    COMPUTED("line_buffering", get_line_buffering, NULL),
    {0},
};

BUILTIN_TYPE(string_io_type, "_io.StringIO", .base = &text_base_type, .size = sizeof(StringIO),
             .flags = STREAM_FLAGS, .doc = "A text stream in memory.", .clear = string_io_clear,
             .members = members,
             .slots = {.construct = io_construct, .initialize = StringIO_initialize, .next = string_io_next});
