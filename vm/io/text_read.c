/* Reading from a TextIOWrapper: a chunk of bytes is decoded, and then handed out in pieces. */
#include "vm/io/text_wrapper.h"
#include "vm/text/binary.h"
#include "vm/text/scratch.h"

void text_wrapper_drop_decoded(TextWrapper *self) {
    self->used = 0;
    replace_taking(&self->decoded, ABSENT);
    replace_taking(&self->snapshot, ABSENT);
}

static Value decode_natively(TextWrapper *self, Value bytes, bool final) {
    OWNED Value input = self->undecoded ? binary_concat(self->undecoded, bytes) : retain(bytes);
    ByteView view;
    if (input == RAISED || !value_view_bytes(input, &view))
        return RAISED;
    PINNED ByteView pinned = view_pin(view);
    OWNED Value errors = retain(self->errors);
    size_t consumed = view.length;
    Value text =
        codec_decode_natively(self->native, view_text(view), str_chars(errors), final ? NULL : &consumed);
    if (text != RAISED)
        replace_taking(&self->undecoded, consumed < view.length
                                             ? bytes_from_text(text_from(view_text(view), consumed))
                                             : ABSENT);
    return text;
}

static Value call_decoder(TextWrapper *self, Value method, const Arguments *call) {
    OWNED Value decoder = retain(self->decoder);
    return decoder ? call_method(decoder, method, call) : io_unsupported("not readable");
}

Value text_wrapper_decode(TextWrapper *self, Value bytes, bool final) {
    OWNED Value text = self->native ? decode_natively(self, bytes, final)
                                    : call_decoder(self, NAME("decode"), ARGUMENTS(bytes, bool_from(final)));
    if (!newline_check_decoded(text))
        return RAISED;
    return newline_is_universal(self->newline) ? newline_filter(&self->filter, text, final)
                                               : value_move(&text);
}

/* With universal newlines, the lowest flag says that a \r is held back. */
Value text_wrapper_get_state(TextWrapper *self, uint64_t *flags) {
    OWNED Value state = self->native ? ABSENT : call_decoder(self, NAME("getstate"), NO_ARGUMENTS);
    Value pending = self->undecoded;
    *flags = 0;
    if (state && !newline_unpack_state(state, &pending, flags))
        return RAISED;
    if (pending && !is_bytes(pending))
        return raise_error(
            &TypeError, "illegal decoder state: the first item should be a bytes object, not '%T'", pending);
    if (newline_is_universal(self->newline))
        *flags = *flags << 1 | self->filter.pending_return;
    return pending ? retain(pending) : bytes_from_text(TEXT(""));
}

bool text_wrapper_set_state(TextWrapper *self, Value pending, uint64_t flags) {
    if (newline_is_universal(self->newline)) {
        self->filter.pending_return = flags & 1;
        flags >>= 1;
    }
    if (self->native) {
        replace_taking(&self->undecoded, pending && AS(Bytes, pending)->size ? retain(pending) : ABSENT);
        return true;
    }
    OWNED Value state =
        TUPLE_TAKING(pending ? retain(pending) : bytes_from_text(TEXT("")), int_from_wide(flags));
    OWNED Value result = call_decoder(self, NAME("setstate"), ARGUMENTS(state));
    return result != RAISED;
}

bool text_wrapper_reset_decoder(TextWrapper *self) {
    self->filter = (NewlineFilter){.translates = self->filter.translates};
    replace_taking(&self->undecoded, ABSENT);
    OWNED Value result = self->decoder ? io_call(self->decoder, NAME("reset")) : NONE;
    return result != RAISED;
}

static Value read_bytes(TextWrapper *self, size_t size) {
    if (!text_wrapper_check_attached(self))
        return RAISED;
    OWNED Value buffer = retain(self->buffer);
    if (buffered_is_exact(buffer))
        return buffered_read_once(buffer, (ptrdiff_t)size);
    Value method = self->has_read1 ? NAME("read1") : NAME("read");
    OWNED Value count = int_from((int64_t)size);
    OWNED Value data = call_method(buffer, method, ARGUMENTS(count));
    while (data == RAISED && error_catch(&InterruptedError))
        data = call_method(buffer, method, ARGUMENTS(count));
    if (data == RAISED || is_bytes(data))
        return value_move(&data);
    if (!is_bytes_like(data))
        return raise_error(&TypeError, "underlying %S() should have returned a bytes-like object, not '%T'",
                           method, data);
    return bytes_from_object(data);
}

/* Replaces the decoded text, and answers whether there may be more. */
static Answer read_chunk(TextWrapper *self, size_t size_hint) {
    uint64_t flags = 0;
    OWNED Value pending = self->telling ? text_wrapper_get_state(self, &flags) : ABSENT;
    OWNED Value data =
        pending == RAISED ? RAISED : read_bytes(self, MAX(self->chunk_size, MIN(size_hint, 1 << 24)));
    OWNED Value text = data == RAISED ? RAISED : text_wrapper_decode(self, data, !AS(Bytes, data)->size);
    if (text == RAISED)
        return ANSWER_RAISED;
    OWNED Value snapshot = !pending                   ? ABSENT
                           : AS(Bytes, pending)->size ? binary_concat(pending, data)
                                                      : retain(data);
    if (snapshot == RAISED)
        return ANSWER_RAISED;
    text_wrapper_drop_decoded(self);
    self->decoded = retain(text);
    self->snapshot = value_move(&snapshot);
    self->snapshot_flags = flags;
    return AS(Bytes, data)->size || AS(Str, text)->size;
}

static Text unread(const TextWrapper *self) {
    return self->decoded ? text_from(str_text(self->decoded), self->used) : TEXT("");
}

/* The unread text, cut to at most `limit` characters. */
static Text unread_within(const TextWrapper *self, size_t limit) {
    Text text = unread(self);
    if (limit < text.length)
        text.length = utf8_offset(text, limit);
    return text;
}

static bool prepare_to_read(TextWrapper *self) {
    if (!text_wrapper_check_open(self))
        return false;
    if (!self->readable)
        return fail_with(io_unsupported_type(), "not readable");
    return !self->unwritten.length || text_wrapper_pass_on_writes(self);
}

/* The length of what `text` adds to the line that `so_far` began, if it ends that line. */
static ptrdiff_t find_rest_of_line(NewlineMode mode, Text so_far, Text text) {
    bool completes_pair =
        mode == NEWLINE_CRLF && text_ends_with(so_far, TEXT("\r")) && text_starts_with(text, TEXT("\n"));
    return completes_pair ? 1 : newline_find_line_end(mode, text);
}

static Value read_across_chunks(TextWrapper *self, size_t limit, bool one_line) {
    SCRATCH(out);
    for (;;) {
        Text text = unread_within(self, limit);
        ptrdiff_t end = one_line ? find_rest_of_line(self->newline, buffer_text(&out), text) : NOT_FOUND;
        if (end != NOT_FOUND)
            text.length = end;
        buffer_append(&out, text);
        self->used += text.length;
        if (limit != SIZE_MAX)
            limit -= utf8_count(text);
        if (end != NOT_FOUND || !limit)
            break;
        Answer more = read_chunk(self, one_line ? 0 : limit);
        if (more == ANSWER_RAISED)
            return RAISED;
        if (more == ANSWER_NO) {
            text_wrapper_drop_decoded(self);
            break;
        }
    }
    return str_from_buffer(&out);
}

static Value take(TextWrapper *self, size_t size) {
    self->used += size;
    return str_between_offsets(self->decoded, self->used - size, self->used);
}

static Value read_line(TextWrapper *self, size_t limit) {
    if (!prepare_to_read(self))
        return RAISED;
    ptrdiff_t end = newline_find_line_end(self->newline, unread_within(self, limit));
    return LIKELY(end != NOT_FOUND) ? take(self, end) : read_across_chunks(self, limit, true);
}

static Value read_all(TextWrapper *self) {
    OWNED Value data = text_wrapper_check_attached(self) ? io_call(self->buffer, NAME("read")) : RAISED;
    OWNED Value text = data == RAISED ? RAISED : text_wrapper_decode(self, data, true);
    if (text == RAISED)
        return RAISED;
    OWNED Value before = str_from_text(unread(self));
    text_wrapper_drop_decoded(self);
    return str_concatenate((Value[]){before, text}, 2);
}

METHOD(TextWrapper, read, POSITIONAL_OR(VALUE, "size", NONE)) {
    ptrdiff_t size;
    if (!io_read_size(args[0].value, &size) || !prepare_to_read(self))
        return RAISED;
    if (size < 0)
        return read_all(self);
    Text text = unread_within(self, size);
    return text.length < unread(self).length ? take(self, text.length)
                                             : read_across_chunks(self, size, false);
}

METHOD(TextWrapper, readline, POSITIONAL_OR(INDEX, "size", -1)) {
    return read_line(self, args[0].index < 0 ? SIZE_MAX : (size_t)args[0].index);
}

Value text_wrapper_next(Value self) {
    TextWrapper *wrapper = AS(TextWrapper, self);
    wrapper->telling = false;
    OWNED Value line =
        is_exact(self, &text_wrapper_type) ? read_line(wrapper, SIZE_MAX) : io_call(self, NAME("readline"));
    if (line == RAISED)
        return RAISED;
    if (!is_str(line))
        return raise_error(&OSError, "readline() should have returned a str object, not '%T'", line);
    if (AS(Str, line)->size)
        return value_move(&line);
    replace_taking(&wrapper->snapshot, ABSENT);
    wrapper->telling = wrapper->seekable;
    return EXHAUSTED;
}

const Member text_read_members[] = {NATIVE(TextWrapper, read), NATIVE(TextWrapper, readline), {0}};
