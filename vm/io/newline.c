/* Line endings in text streams, and IncrementalNewlineDecoder. */
#include "vm/io/stream.h"
#include "vm/text/scratch.h"

enum { SEEN_CR = 1, SEEN_LF = 2, SEEN_CRLF = 4 };

static const char *const spellings[] = {
    [NEWLINE_UNTRANSLATED] = "", [NEWLINE_LF] = "\n", [NEWLINE_CR] = "\r", [NEWLINE_CRLF] = "\r\n"};

bool newline_read_mode(Value argument, NewlineMode *mode) {
    *mode = NEWLINE_UNIVERSAL;
    for (NewlineMode known = NEWLINE_UNTRANSLATED; is_str(argument) && known <= NEWLINE_CRLF; known++)
        if (text_equal(str_text(argument), text_from_string(spellings[known])))
            *mode = known;
    return argument == NONE || *mode != NEWLINE_UNIVERSAL;
}

Value newline_mode_value(NewlineMode mode) {
    return mode == NEWLINE_UNIVERSAL ? NONE : str_from_string(spellings[mode]);
}

static ptrdiff_t find_any_ending(Text text) {
    for (size_t at = 0; at < text.length; at++)
        if (text.bytes[at] == '\n' || text.bytes[at] == '\r')
            return (ptrdiff_t)at + 1 + text_starts_with(text_from(text, at), TEXT("\r\n"));
    return NOT_FOUND;
}

ptrdiff_t newline_find_line_end(NewlineMode mode, Text text) {
    if (mode == NEWLINE_UNTRANSLATED)
        return find_any_ending(text);
    if (mode == NEWLINE_CRLF) {
        ptrdiff_t at = text_find(text, TEXT("\r\n"));
        return at == NOT_FOUND ? NOT_FOUND : at + 2;
    }
    const char *found = memchr(text.bytes, mode == NEWLINE_CR ? '\r' : '\n', text.length);
    return found ? found + 1 - text.bytes : NOT_FOUND;
}

Value newline_translate_output(NewlineMode mode, Value str) {
    if (mode < NEWLINE_CR)
        return retain(str);
    SCRATCH(out);
    Text rest = str_text(str);
    for (ptrdiff_t at; (at = text_find(rest, TEXT("\n"))) != NOT_FOUND; rest = text_from(rest, at + 1)) {
        buffer_append(&out, (Text){rest.bytes, at});
        buffer_append_string(&out, spellings[mode]);
    }
    buffer_append(&out, rest);
    return str_from_buffer(&out);
}

static void filter_text(NewlineFilter *filter, Buffer *out, Text text) {
    for (ptrdiff_t at; text.length; text = text_from(text, at)) {
        at = text_find(text, TEXT("\r"));
        Text plain = {text.bytes, at == NOT_FOUND ? text.length : (size_t)at};
        filter->seen |= text_find(plain, TEXT("\n")) == NOT_FOUND ? 0 : SEEN_LF;
        buffer_append(out, plain);
        if (at == NOT_FOUND)
            return;
        Text ending = {text.bytes + at, 1 + text_starts_with(text_from(text, at), TEXT("\r\n"))};
        filter->seen |= ending.length == 2 ? SEEN_CRLF : SEEN_CR;
        buffer_append(out, filter->translates ? TEXT("\n") : ending);
        at += (ptrdiff_t)ending.length;
    }
}

Value newline_filter(NewlineFilter *filter, Value str, bool final) {
    Text text = str_text(str);
    bool releases_return = filter->pending_return && (final || text.length);
    if (!releases_return && text_find(text, TEXT("\r")) == NOT_FOUND) {
        if (!(filter->seen & SEEN_LF) && text_find(text, TEXT("\n")) != NOT_FOUND)
            filter->seen |= SEEN_LF;
        return retain(str);
    }
    SCRATCH(joined);
    if (releases_return) {
        buffer_append_byte(&joined, '\r');
        buffer_append(&joined, text);
        text = buffer_text(&joined);
    }
    filter->pending_return = !final && text_ends_with(text, TEXT("\r"));
    SCRATCH(out);
    filter_text(filter, &out, (Text){text.bytes, text.length - filter->pending_return});
    return str_from_buffer(&out);
}

Value newline_kinds_seen(const NewlineFilter *filter) {
    const Value kinds[] = {NAME("\r"), NAME("\n"), NAME("\r\n")};
    Value seen[COUNT_OF(kinds)];
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (filter->seen & 1 << i)
            seen[count++] = kinds[i];
    return count > 1 ? tuple_from_values(seen, count) : count ? retain(seen[0]) : NONE;
}

typedef struct {
    Object object;
    Value decoder; /* NONE if the input is text already; ABSENT until it is initialised */
    NewlineFilter filter;
} NewlineDecoder;

INITIALIZER(NewlineDecoder, "IncrementalNewlineDecoder", NAMED(VALUE, "decoder"), NAMED(TRUTH, "translate"),
            NAMED_OR(VALUE, "errors", NONE)) {
    self->filter = (NewlineFilter){.translates = args[1].truth};
    replace_taking(&self->decoder, retain(args[0].value));
    return NONE;
}

static Value inner_decoder(const NewlineDecoder *self) {
    return self->decoder ? retain(self->decoder)
                         : raise_error(&ValueError, "IncrementalNewlineDecoder.__init__() not called");
}

METHOD(NewlineDecoder, decode, NAMED(VALUE, "input"), NAMED_OR(TRUTH, "final", false)) {
    OWNED Value decoder = inner_decoder(self);
    if (decoder == RAISED)
        return RAISED;
    OWNED Value text = decoder == NONE ? retain(args[0].value)
                                       : call_method(decoder, NAME("decode"),
                                                     ARGUMENTS(args[0].value, bool_from(args[1].truth)));
    return newline_check_decoded(text) ? newline_filter(&self->filter, text, args[1].truth) : RAISED;
}

bool newline_check_decoded(Value text) {
    return text != RAISED &&
           (is_str(text) || fail_with(&TypeError, "decoder should return a string result, not '%T'", text));
}

bool newline_unpack_state(Value state, Value *pending, uint64_t *flags) {
    if (state == RAISED)
        return false;
    int64_t number;
    if (!is_tuple(state) || tuple_length(state) != 2 || !is_int(tuple_items(state)[1]) ||
        !int_to_int64(tuple_items(state)[1], &number)) {
        raise_error(&TypeError, "illegal decoder state");
        return false;
    }
    *pending = tuple_items(state)[0];
    *flags = number;
    return true;
}

METHOD(NewlineDecoder, getstate) {
    OWNED Value decoder = inner_decoder(self);
    if (decoder == RAISED || decoder == NONE)
        return decoder == RAISED
                   ? RAISED
                   : TUPLE_TAKING(bytes_from_text(TEXT("")), small_int(self->filter.pending_return));
    OWNED Value state = io_call(decoder, NAME("getstate"));
    Value pending;
    uint64_t flags;
    if (!newline_unpack_state(state, &pending, &flags))
        return RAISED;
    return TUPLE_TAKING(retain(pending), int_from_wide(flags << 1 | self->filter.pending_return));
}

METHOD(NewlineDecoder, setstate, POSITIONAL(VALUE, "state")) {
    OWNED Value decoder = inner_decoder(self);
    Value pending;
    uint64_t flags;
    if (decoder == RAISED || !newline_unpack_state(args[0].value, &pending, &flags))
        return RAISED;
    self->filter.pending_return = flags & 1;
    OWNED Value state = TUPLE_TAKING(retain(pending), int_from_wide(flags >> 1));
    return decoder == NONE ? NONE : call_method(decoder, NAME("setstate"), ARGUMENTS(state));
}

METHOD(NewlineDecoder, reset) {
    OWNED Value decoder = inner_decoder(self);
    self->filter = (NewlineFilter){.translates = self->filter.translates};
    return decoder == RAISED || decoder == NONE ? decoder : io_call(decoder, NAME("reset"));
}

static Value get_newlines(Value self) {
    OWNED Value decoder = inner_decoder(AS(NewlineDecoder, self));
    return decoder == RAISED ? RAISED : newline_kinds_seen(&AS(NewlineDecoder, self)->filter);
}

static const Member members[] = {
    NATIVE(NewlineDecoder, decode),           NATIVE(NewlineDecoder, getstate),
    NATIVE(NewlineDecoder, setstate),         NATIVE(NewlineDecoder, reset),
    COMPUTED("newlines", get_newlines, NULL), {0},
};

BUILTIN_TYPE(newline_decoder_type, "_io.IncrementalNewlineDecoder", .size = sizeof(NewlineDecoder),
             .flags = TYPE_SUBCLASSABLE, .doc = "A decoder for universal newlines.",
             .references = REFERENCES(NewlineDecoder, decoder, decoder), .members = members,
             .slots = {.construct = io_construct, .initialize = NewlineDecoder_initialize});
