/* TextIOWrapper: setting one up, and writing. Reading and positions have files of their own. */
#include "vm/io/text_wrapper.h"

#include "vm/io/buffered.h"

bool text_wrapper_check_attached(const TextWrapper *self) {
    return self->buffer || fail_with(&ValueError, self->detached ? "underlying buffer has been detached"
                                                                 : "I/O operation on uninitialized object");
}

bool text_wrapper_check_open(TextWrapper *self) {
    if (LIKELY(is_exact(value_of(self), &text_wrapper_type) && buffered_is_plainly_open(self->buffer)))
        return true;
    Answer closed = text_wrapper_check_attached(self) ? io_is_closed(value_of(self)) : ANSWER_RAISED;
    return closed == ANSWER_YES ? io_fail_closed() : closed == ANSWER_NO && text_wrapper_check_attached(self);
}

static Value ask_buffer(TextWrapper *self, Value method) {
    return text_wrapper_check_attached(self) ? io_call(self->buffer, method) : RAISED;
}

static bool write_to_buffer(Value buffer, Text bytes) {
    if (buffered_is_exact(buffer) && AS(Buffered, buffer)->writable)
        return buffered_write(buffer, bytes) >= 0;
    OWNED Value data = bytes_from_text(bytes);
    OWNED Value result = call_method(buffer, NAME("write"), ARGUMENTS(data));
    while (result == RAISED && error_catch(&InterruptedError))
        result = call_method(buffer, NAME("write"), ARGUMENTS(data));
    return result != RAISED;
}

/* The bytes are taken out first, since the buffer's `write` may come back to this stream. */
bool text_wrapper_pass_on_writes(TextWrapper *self) {
    if (!self->unwritten.length)
        return true;
    SCOPED_BUFFER(taken);
    taken = self->unwritten;
    self->unwritten = (Buffer){0};
    OWNED Value buffer = retain(self->buffer);
    bool written = text_wrapper_check_attached(self) && write_to_buffer(buffer, buffer_text(&taken));
    if (!self->unwritten.bytes && taken.capacity <= 4 * IO_DEFAULT_BUFFER_SIZE) {
        self->unwritten = (Buffer){taken.bytes, 0, taken.capacity};
        taken = (Buffer){0};
    }
    return written;
}

static Value encode(TextWrapper *self, Value str) {
    OWNED Value errors = retain(self->errors);
    if (self->native)
        return codec_encode_natively(self->native, str, str_chars(errors));
    OWNED Value encoder = retain(self->encoder);
    OWNED Value bytes = call_method(encoder, NAME("encode"), ARGUMENTS(str));
    if (bytes != RAISED && !is_bytes(bytes))
        return raise_error(&TypeError, "encoder should return a bytes object, not '%T'", bytes);
    return value_move(&bytes);
}

static bool queue(TextWrapper *self, Text bytes) {
    while (bytes.length >= self->chunk_size && self->unwritten.length)
        if (!text_wrapper_pass_on_writes(self))
            return false;
    buffer_append(&self->unwritten, bytes);
    return true;
}

static bool queue_converted(TextWrapper *self, Value str) {
    OWNED Value translated = newline_translate_output(self->newline, str);
    OWNED Value bytes = encode(self, translated);
    return bytes != RAISED && queue(self, bytes_text(bytes));
}

static bool write_str(TextWrapper *self, Value str) {
    if (!text_wrapper_check_open(self))
        return false;
    if (!self->writable)
        return fail_with(io_unsupported_type(), "not writable");
    Text text = str_text(str);
    bool is_verbatim =
        self->native && self->newline < NEWLINE_CR && codec_encodes_verbatim(self->native, str);
    if (!(is_verbatim ? queue(self, text) : queue_converted(self, str)))
        return false;
    bool ends_line = self->line_buffering && newline_find_line_end(NEWLINE_UNTRANSLATED, text) != NOT_FOUND;
    if ((ends_line || self->write_through || self->unwritten.length >= self->chunk_size) &&
        !text_wrapper_pass_on_writes(self))
        return false;
    OWNED Value flushed = ends_line ? ask_buffer(self, NAME("flush")) : NONE;
    if (flushed == RAISED || !self->readable)
        return flushed != RAISED;
    if (self->snapshot) /* otherwise reading goes its own way, as on a socket */
        text_wrapper_drop_decoded(self);
    return text_wrapper_reset_decoder(self);
}

METHOD(TextWrapper, write, POSITIONAL(STR, "text")) {
    return write_str(self, args[0].value) ? small_int((int64_t)AS(Str, args[0].value)->length) : RAISED;
}

/* Whether the stream's own attributes may hide a method. open() gives it only `mode`. */
static bool may_hide(const Stream *stream, Value method) {
    if (!stream->dict)
        return false;
    const Dict *dict = AS(Dict, stream->dict);
    return !(dict->used == 1 && dict->entries[0].key == NAME("mode")) && dict_find_name(stream->dict, method);
}

bool io_write_text(Value file, Value str) {
    OWNED Value held = retain(file);
    if (LIKELY(is_exact(file, &text_wrapper_type) && is_str(str) &&
               !may_hide(AS(Stream, file), NAME("write"))))
        return write_str(AS(TextWrapper, file), str);
    OWNED Value result = call_method(file, NAME("write"), ARGUMENTS(str));
    return result != RAISED;
}

bool io_flush(Value file) {
    OWNED Value result = io_call(file, NAME("flush"));
    return result != RAISED;
}

METHOD(TextWrapper, flush) {
    if (!text_wrapper_check_open(self))
        return RAISED;
    self->telling = self->seekable;
    return text_wrapper_pass_on_writes(self) ? ask_buffer(self, NAME("flush")) : RAISED;
}

METHOD(TextWrapper, close) {
    Answer closed = text_wrapper_check_attached(self) ? io_is_closed(self->buffer) : ANSWER_RAISED;
    if (closed != ANSWER_NO)
        return none_or_raised(closed == ANSWER_YES);
    OWNED Value buffer = retain(self->buffer);
    if (!text_wrapper_check_attached(self))
        return RAISED;
    Value failure = io_flush_for_closing(&self->stream, buffer);
    return io_chain_error_taking(failure, io_call(buffer, NAME("close")));
}

METHOD(TextWrapper, detach) {
    if (!text_wrapper_check_attached(self) || !io_flush(value_of(self)) || !text_wrapper_check_attached(self))
        return RAISED;
    Value buffer = retain(self->buffer);
    self->detached = true;
    io_wrap(&self->stream, &self->buffer, ABSENT);
    return buffer;
}

bool text_wrapper_restart_encoder(TextWrapper *self, bool at_start) {
    OWNED Value encoder = retain(self->encoder);
    OWNED Value result = !encoder   ? NONE
                         : at_start ? io_call(encoder, NAME("reset"))
                                    : call_method(encoder, NAME("setstate"), ARGUMENTS(small_int(0)));
    return result != RAISED;
}

static bool resume_encoder(TextWrapper *self) {
    if (!self->encoder || !self->seekable)
        return true;
    OWNED Value position = ask_buffer(self, NAME("tell"));
    return position == small_int(0) || (position != RAISED && text_wrapper_restart_encoder(self, false));
}

static const NativeCodec *native_codec_for(Value encoding) {
    const NativeCodec *codec = codec_find_native(str_chars(encoding));
    return codec && codec->encoder.unit == 1 ? codec : NULL;
}

static void apply_settings(TextWrapper *self, TextSettings settings) {
    self->native = native_codec_for(settings.encoding);
    self->newline = settings.newline;
    self->filter = (NewlineFilter){.translates = settings.newline == NEWLINE_UNIVERSAL};
    self->line_buffering = settings.line_buffering;
    self->write_through = settings.write_through;
    replace_taking(&self->undecoded, ABSENT);
    replace_taking(&self->encoding, retain(settings.encoding));
    replace_taking(&self->errors, retain(settings.errors));
}

static bool set_codec(TextWrapper *self, TextSettings settings) {
    OWNED Value codec = native_codec_for(settings.encoding)
                            ? ABSENT
                            : codec_lookup_text(str_chars(settings.encoding), "codecs.open()");
    if (codec == RAISED)
        return false;
    OWNED Value decoder = codec && self->readable
                              ? call_method(codec, NAME("incrementaldecoder"), ARGUMENTS(settings.errors))
                              : ABSENT;
    if (decoder == RAISED)
        return false;
    OWNED Value encoder = codec && self->writable
                              ? call_method(codec, NAME("incrementalencoder"), ARGUMENTS(settings.errors))
                              : ABSENT;
    if (encoder == RAISED)
        return false;
    OWNED Value old_decoder = self->decoder;
    OWNED Value old_encoder = self->encoder;
    self->decoder = value_move(&decoder);
    self->encoder = value_move(&encoder);
    apply_settings(self, settings);
    return true;
}

static void wrapper_clear(Value self) {
    TextWrapper *wrapper = AS(TextWrapper, self);
    buffer_free(&wrapper->unwritten);
    text_wrapper_drop_decoded(wrapper);
    io_wrap(&wrapper->stream, &wrapper->buffer, ABSENT);
}

static bool ask_ability(Value buffer, Value name, bool *ability) {
    OWNED Value result = io_call(buffer, name);
    Answer answer = result == RAISED ? ANSWER_RAISED : value_truth(result);
    *ability = answer == ANSWER_YES;
    return answer != ANSWER_RAISED;
}

static bool attach(TextWrapper *self, Value buffer, TextSettings settings) {
    self->chunk_size = IO_DEFAULT_BUFFER_SIZE;
    if (!ask_ability(buffer, NAME("readable"), &self->readable) ||
        !ask_ability(buffer, NAME("writable"), &self->writable) || !set_codec(self, settings) ||
        !ask_ability(buffer, NAME("seekable"), &self->seekable))
        return false;
    OWNED Value read1 = attribute_find(buffer, NAME("read1"));
    if (read1 == RAISED)
        return false;
    self->has_read1 = read1;
    self->telling = self->seekable;
    io_wrap(&self->stream, &self->buffer, buffer);
    if (resume_encoder(self))
        return true;
    io_wrap(&self->stream, &self->buffer, ABSENT);
    return false;
}

Value text_wrapper_new_standard(Value buffer, TextSettings settings) {
    TextWrapper *self = object_new(&text_wrapper_type);
    FileIO *file = AS(FileIO, buffered_is_exact(buffer) ? AS(Buffered, buffer)->raw : buffer);
    self->chunk_size = IO_DEFAULT_BUFFER_SIZE;
    self->readable = self->has_read1 = file->readable;
    self->writable = file->writable;
    self->seekable = self->telling = file->is_regular;
    OWNED Value stream = value_of(self);
    io_wrap(&self->stream, &self->buffer, buffer);
    return set_codec(self, settings) ? value_move(&stream) : RAISED;
}

/* Leaves `*setting` alone if the argument is None. */
static bool read_name(Value argument, const char *function, const char *parameter, Value *setting) {
    if (argument == NONE)
        return true;
    if (!is_str(argument))
        return fail_with(&TypeError, "%s() argument '%s' must be str or None, not %T", function, parameter,
                         argument);

    *setting = argument;
    return str_to_c_string(argument);
}

static bool read_settings(const Argument *args, const char *function, TextSettings *settings) {
    Value newline = ABSENT;
    if (!read_name(args[0].value, function, "encoding", &settings->encoding) ||
        !read_name(args[1].value, function, "errors", &settings->errors) ||
        (args[2].value && !read_name(args[2].value, function, "newline", &newline)))
        return false;
    if (str_equal(settings->encoding, NAME("locale")))
        settings->encoding = NAME("UTF-8");
    return !args[2].value || newline_read_mode(args[2].value, &settings->newline) ||
           fail_with(&ValueError, "illegal newline value: %S", newline);
}

INITIALIZER(TextWrapper, "TextIOWrapper", NAMED(VALUE, "buffer"), NAMED_OR(VALUE, "encoding", NONE),
            NAMED_OR(VALUE, "errors", NONE), NAMED_OR(VALUE, "newline", NONE),
            NAMED_OR(TRUTH, "line_buffering", false), NAMED_OR(TRUTH, "write_through", false)) {
    wrapper_clear(value_of(self));
    self->detached = false;
    TextSettings settings = {NAME("UTF-8"), NAME("strict"), NEWLINE_UNIVERSAL, args[4].truth, args[5].truth};
    return none_or_raised(read_settings(&args[1], "TextIOWrapper", &settings) &&
                          attach(self, args[0].value, settings));
}

static bool read_switch(Value argument, bool *setting) {
    ptrdiff_t number = *setting;
    if (argument != NONE && !value_to_size(argument, &OverflowError, &number))
        return false;
    *setting = number;
    return true;
}

METHOD(TextWrapper, reconfigure, KEYWORD_OR(VALUE, "encoding", NONE), KEYWORD_OR(VALUE, "errors", NONE),
       KEYWORD_OR(VALUE, "newline", ABSENT), KEYWORD_OR(VALUE, "line_buffering", NONE),
       KEYWORD_OR(VALUE, "write_through", NONE)) {
    if (!text_wrapper_check_attached(self))
        return RAISED;
    if (is_str(args[0].value) && text_find(str_text(args[0].value), TEXT("\0")) != NOT_FOUND)
        return raise_error(&LookupError, "unknown encoding: %s", str_chars(args[0].value));
    OWNED Value encoding = retain(self->encoding);
    OWNED Value errors = retain(args[0].value == NONE ? self->errors : NAME("strict"));
    TextSettings settings = {encoding, errors, self->newline, self->line_buffering, self->write_through};
    if (!read_settings(args, "reconfigure", &settings))
        return RAISED;
    bool changes_codec = args[0].value != NONE || args[1].value != NONE || args[2].value;
    if (changes_codec && self->decoded)
        return io_unsupported(
            "It is not possible to set the encoding or newline of stream after the first read");
    if (!read_switch(args[3].value, &settings.line_buffering) ||
        !read_switch(args[4].value, &settings.write_through) || !io_flush(value_of(self)))
        return RAISED;
    if (changes_codec)
        return none_or_raised(set_codec(self, settings) && resume_encoder(self));
    self->line_buffering = settings.line_buffering;
    self->write_through = settings.write_through;
    return NONE;
}

#define ASK_BUFFER(name)                                                                                     \
    METHOD(TextWrapper, name) {                                                                              \
        return ask_buffer(self, NAME(#name));                                                                \
    }

ASK_BUFFER(readable)
ASK_BUFFER(writable)
ASK_BUFFER(seekable)
ASK_BUFFER(fileno)
ASK_BUFFER(isatty)

static Value buffer_attribute(Value self, Value name) {
    OWNED Value buffer = retain(AS(TextWrapper, self)->buffer);
    return text_wrapper_check_attached(AS(TextWrapper, self)) ? attribute_get(buffer, name) : RAISED;
}

static Value get_name(Value self) {
    return buffer_attribute(self, NAME("name"));
}

static Value get_closed(Value self) {
    return buffered_is_plainly_open(AS(TextWrapper, self)->buffer) ? FALSE
                                                                   : buffer_attribute(self, NAME("closed"));
}

static Value get_newlines(Value self) {
    return newline_kinds_seen(&AS(TextWrapper, self)->filter);
}

static Value get_line_buffering(Value self) {
    return bool_from(AS(TextWrapper, self)->line_buffering);
}

static Value get_write_through(Value self) {
    return bool_from(AS(TextWrapper, self)->write_through);
}

static Value get_chunk_size(Value self) {
    TextWrapper *wrapper = AS(TextWrapper, self);
    return text_wrapper_check_attached(wrapper) ? int_from((int64_t)wrapper->chunk_size) : RAISED;
}

static bool set_chunk_size(Value self, Value value) {
    ptrdiff_t size;
    if (!value)
        return fail_with(&AttributeError, "cannot delete attribute");
    if (!text_wrapper_check_attached(AS(TextWrapper, self)) || !value_to_size(value, &ValueError, &size))
        return false;
    if (size <= 0)
        return fail_with(&ValueError, "a strictly positive integer is required");
    AS(TextWrapper, self)->chunk_size = size;
    return true;
}

static Value describe(Value self, Value name) {
    OWNED Value value = io_describe_attribute(self, name);
    return value == RAISED ? RAISED : value ? str_from_format(" %S=%R", name, value) : retain(empty_str);
}

static Value wrapper_repr(Value self) {
    TextWrapper *wrapper = AS(TextWrapper, self);
    if (!wrapper->detached && !text_wrapper_check_attached(wrapper))
        return RAISED;
    if (!repr_enter(self))
        return raise_error(&RuntimeError, "reentrant call inside %T.__repr__", self);
    OWNED Value name = describe(self, NAME("name"));
    OWNED Value mode = name == RAISED ? RAISED : describe(self, NAME("mode"));
    repr_leave(self);
    return mode == RAISED ? RAISED
                          : str_from_format("<%T%S%S encoding=%R>", self, name, mode, wrapper->encoding);
}

static const Member members[] = {
    MORE_MEMBERS(text_read_members),
    MORE_MEMBERS(text_position_members),
    MORE_MEMBERS(io_unpicklable_members),
    NATIVE(TextWrapper, write),
    NATIVE(TextWrapper, flush),
    NATIVE(TextWrapper, close),
    NATIVE(TextWrapper, detach),
    NATIVE(TextWrapper, reconfigure),
    NATIVE(TextWrapper, readable),
    NATIVE(TextWrapper, writable),
    NATIVE(TextWrapper, seekable),
    NATIVE(TextWrapper, fileno),
    NATIVE(TextWrapper, isatty),
    FIELD("buffer", TextWrapper, buffer),
    FIELD("encoding", TextWrapper, encoding),
    FIELD("errors", TextWrapper, errors),
    COMPUTED("name", get_name, NULL),
    COMPUTED("closed", get_closed, NULL),
    COMPUTED("newlines", get_newlines, NULL),
    COMPUTED("line_buffering", get_line_buffering, NULL),
    COMPUTED("write_through", get_write_through, NULL),
    COMPUTED("_CHUNK_SIZE", get_chunk_size, set_chunk_size),
    {0},
};

BUILTIN_TYPE(text_wrapper_type, "_io.TextIOWrapper", .base = &text_base_type, .size = sizeof(TextWrapper),
             .flags = STREAM_FLAGS, .doc = "A text stream over a buffered binary stream.",
             .references = REFERENCES(TextWrapper, stream.dict, snapshot), .clear = wrapper_clear,
             .members = members,
             .slots = {.construct = io_construct,
                       .initialize = TextWrapper_initialize,
                       .repr = wrapper_repr,
                       .next = text_wrapper_next});
