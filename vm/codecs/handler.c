#include "vm/codecs/handler.h"

#include "common/repr.h"
#include "vm/text/scratch.h"

static bool decline(const Fault *fault MAYBE_UNUSED, Remedy *remedy MAYBE_UNUSED) {
    return false;
}

static bool ignore(const Fault *fault MAYBE_UNUSED, Remedy *remedy MAYBE_UNUSED) {
    return true;
}

static bool replace(const Fault *fault, Remedy *remedy) {
    size_t count = fault->kind == FAULT_DECODING ? 1 : utf8_count(fault->bad);
    while (count--)
        utf8_append(remedy->replacement, fault->kind == FAULT_ENCODING ? '?' : UNICODE_REPLACEMENT);
    return true;
}

static bool replace_by_escapes(const Fault *fault, Remedy *remedy) {
    for (const char *at = fault->bad.bytes; at < text_end(fault->bad);)
        repr_escape(remedy->replacement, fault->kind == FAULT_DECODING ? (uint8_t)*at++ : utf8_decode(&at));
    return true;
}

static bool replace_by_references(const Fault *fault, Remedy *remedy) {
    for (const char *at = fault->bad.bytes; at < text_end(fault->bad);)
        buffer_printf(remedy->replacement, "&#%u;", utf8_decode(&at));
    return true;
}

static bool replace_by_names(const Fault *fault, Remedy *remedy) {
    Buffer *out = remedy->replacement;
    for (const char *at = fault->bad.bytes; at < text_end(fault->bad);) {
        uint32_t point = utf8_decode(&at);
        size_t start = out->length;
        buffer_append(out, TEXT("\\N{"));
        if (unicode_name(out, point)) {
            buffer_append_byte(out, '}');
        } else {
            out->length = start;
            repr_escape(out, point);
        }
    }
    return true;
}

enum { ESCAPED_BYTES = 0xDC00 };

static bool escape_surrogates(const Fault *fault, Remedy *remedy) {
    const char *at = fault->bad.bytes, *end = text_end(fault->bad);
    if (fault->kind == FAULT_DECODING) {
        for (remedy->consumed = 0; at < end && remedy->consumed < 4 && (uint8_t)*at >= 0x80;
             remedy->consumed++)
            utf8_append(remedy->replacement, ESCAPED_BYTES + (uint8_t)*at++);
        return remedy->consumed;
    }
    remedy->is_bytes = true;
    while (at < end) {
        uint32_t byte = utf8_decode(&at) - ESCAPED_BYTES;
        if (byte < 0x80 || byte > 0xFF)
            return false;
        buffer_append_byte(remedy->replacement, (char)byte);
    }
    return true;
}

static bool pass_utf8_surrogates(const Fault *fault, Remedy *remedy) {
    enum { SURROGATE_SIZE = 3 };
    Text text = fault->kind == FAULT_DECODING
                    ? (Text){fault->rest.bytes, MIN(fault->rest.length, SURROGATE_SIZE)}
                    : fault->bad;
    if (!utf8_validate(text, UTF8_WITH_SURROGATES, NULL))
        return false;
    for (const char *at = text.bytes; at < text_end(text);)
        if (!unicode_is_surrogate(utf8_decode(&at)))
            return false;
    buffer_append(remedy->replacement, text);
    remedy->consumed = text.length;
    return text.length || fault->kind == FAULT_ENCODING;
}

static bool pass_surrogates(const Fault *fault, Remedy *remedy) {
    const NativeCodec *codec = codec_find_native(fault->encoding);
    remedy->is_bytes = fault->kind == FAULT_ENCODING;
    if (codec == &utf8_codec)
        return pass_utf8_surrogates(fault, remedy);
    if (!codec || codec->encoder.unit == 1)
        return false;
    size_t unit = codec->encoder.unit;
    if (fault->kind == FAULT_DECODING) {
        uint32_t point =
            fault->rest.length < unit ? 0 : codec_read_unit(fault->rest.bytes, unit, codec->encoder.order);
        if (unicode_is_surrogate(point))
            utf8_append(remedy->replacement, point);
        remedy->consumed = unit;
        return unicode_is_surrogate(point);
    }
    for (const char *at = fault->bad.bytes; at < text_end(fault->bad);) {
        uint32_t point = utf8_decode(&at);
        if (!unicode_is_surrogate(point))
            return false;
        codec_append_unit(remedy->replacement, point, unit, codec->encoder.order);
    }
    return true;
}

enum {
    ENCODES = 1 << FAULT_ENCODING,
    DECODES = 1 << FAULT_DECODING,
    TRANSLATES = 1 << FAULT_TRANSLATING,
};

static Value call_with_exception(Value row, const Arguments *call);

#define HANDLER(name, function_name, handler, kinds)                                                         \
    {                                                                                                        \
        name, handler, kinds, {                                                                              \
            function_name, NATIVE_FUNCTION, call_with_exception, NULL                                        \
        }                                                                                                    \
    }

static const struct {
    const char *name;
    Handler handler;
    unsigned kinds;
    Native native;
} handlers[] = {
    HANDLER("strict", "strict_errors", decline, ENCODES | DECODES | TRANSLATES),
    HANDLER("ignore", "ignore_errors", ignore, ENCODES | DECODES | TRANSLATES),
    HANDLER("replace", "replace_errors", replace, ENCODES | DECODES | TRANSLATES),
    HANDLER("backslashreplace", "backslashreplace_errors", replace_by_escapes,
            ENCODES | DECODES | TRANSLATES),
    HANDLER("xmlcharrefreplace", "xmlcharrefreplace_errors", replace_by_references, ENCODES),
    HANDLER("namereplace", "namereplace_errors", replace_by_names, ENCODES),
    HANDLER("surrogateescape", "surrogateescape", escape_surrogates, ENCODES | DECODES),
    HANDLER("surrogatepass", "surrogatepass", pass_surrogates, ENCODES | DECODES),
};

Handler handler_find(const char *name, FaultKind kind) {
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (!name || !strcmp(name, handlers[i].name))
            return handlers[i].kinds & 1 << kind ? handlers[i].handler : NULL;
    return NULL;
}

static Value typed_attribute(Value exception, Value name, uint32_t flag) {
    OWNED Value value = attribute_get(exception, name);
    if (value == NONE)
        return raise_error(&TypeError, "%S attribute not set", name);
    if (value != RAISED && !has_type_flag(value, flag))
        return raise_error(&TypeError, "%S attribute must be %s", name,
                           flag == TYPE_IS_STR ? "unicode" : "bytes");
    return value_move(&value);
}

static bool read_position(Value exception, Value name, ptrdiff_t *position) {
    OWNED Value value = attribute_get(exception, name);
    return value != RAISED && value_to_size(value, NULL, position);
}

static Value remedy_exception(Handler handler, Value exception, FaultKind kind) {
    OWNED Value input =
        typed_attribute(exception, NAME("object"), kind == FAULT_DECODING ? TYPE_IS_BYTES : TYPE_IS_STR);
    if (input == RAISED)
        return RAISED;
    OWNED Value encoding = handler == pass_surrogates
                               ? typed_attribute(exception, NAME("encoding"), TYPE_IS_STR)
                               : retain(empty_str);
    ptrdiff_t start, end;
    if (encoding == RAISED || !read_position(exception, NAME("start"), &start) ||
        !read_position(exception, NAME("end"), &end))
        return RAISED;
    Str *str = is_str(input) ? AS(Str, input) : NULL;
    Text text = str ? str_text(input) : bytes_text(input);
    ptrdiff_t length = (ptrdiff_t)(str ? str->length : text.length);
    start = MAX(MIN(start, length - 1), 0);
    end = MIN(MAX(end, 1), length);
    size_t from = str ? str_offset_of(str, start) : (size_t)start;
    size_t to = str ? str_offset_of(str, MAX(start, end)) : (size_t)MAX(start, end);

    Fault fault = {kind, str_chars(encoding), {text.bytes + from, to - from}, text_from(text, from)};
    SCRATCH(replacement);
    Remedy remedy = {&replacement, false, to - from};
    if (!handler(&fault, &remedy))
        return raise_exception(exception);
    if (remedy.consumed != to - from)
        end = start + (ptrdiff_t)remedy.consumed;
    return TUPLE_TAKING((remedy.is_bytes ? bytes_from_buffer : str_from_buffer)(&replacement),
                        small_int(end));
}

/* `row` is an index into the table. */
static Value call_with_exception(Value row, const Arguments *call) {
    __auto_type entry = &handlers[small_int_value(row)];
    if (call->count != 1 || call->keywords)
        return raise_error(&TypeError, "%s() takes exactly one argument (%zu given)", entry->native.name,
                           call->count);
    Value exception = call->values[0];
    if (entry->handler == decline)
        return is_exception(exception) ? raise_exception(exception)
                                       : raise_error(&TypeError, "codec must pass exception instance");
    Type *const types[] = {&UnicodeEncodeError, &UnicodeDecodeError, &UnicodeTranslateError};
    for (FaultKind kind = 0; kind < COUNT_OF(types); kind++)
        if (entry->kinds & 1 << kind && has_type(exception, types[kind]))
            return remedy_exception(entry->handler, exception, kind);
    return raise_error(&TypeError, "don't know how to handle %T in error callback", exception);
}

Value codec_error_handlers(void) {
    static Value by_name;
    if (by_name)
        return by_name;
    by_name = dict_new();
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        OWNED Value name = str_from_string(handlers[i].name);
        dict_store_name_taking(by_name, name,
                               native_function_new(&handlers[i].native, small_int((int64_t)i)));
    }
    return by_name;
}

Value codec_lookup_handler(const char *name) {
    OWNED Value key = str_from_string(name ? name : "strict");
    Value handler = dict_lookup_name(codec_error_handlers(), key);
    return handler ? retain(handler) : raise_error(&LookupError, "unknown error handler name '%S'", key);
}
