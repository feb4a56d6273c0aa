/* Finding a codec by name. The library's `encodings` package is imported only when a name first needs it. */
#include "vm/codecs/codec.h"
#include "vm/load/import.h"
#include "vm/text/scratch.h"

static Value search_functions, found_codecs;

static bool open_registry(void) {
    if (search_functions)
        return true;
    search_functions = list_new();
    found_codecs = dict_new();
    OWNED Value encodings = import_module("encodings");
    return encodings != RAISED || error_catch(&ImportError);
}

bool codec_register(Value search_function) {
    if (!type_of(search_function)->slots.call)
        return fail_with(&TypeError, "argument must be callable");
    if (!open_registry())
        return false;
    list_append(search_functions, search_function);
    return true;
}

void codec_unregister(Value search_function) {
    for (ptrdiff_t i = 0; search_functions && i < AS(List, search_functions)->length; i++) {
        if (AS(List, search_functions)->items[i] == search_function) {
            item_set(search_functions, small_int(i), ABSENT);
            dict_clear(found_codecs);
            return;
        }
    }
}

/* In lower case, with one underscore for each inner run of punctuation. */
static Value normalize(const char *encoding) {
    SCRATCH(name);
    for (bool gap = false; *encoding; encoding++) {
        bool kept = ascii_is_alnum(*encoding) || *encoding == '.';
        if (kept && gap && name.length)
            buffer_append_byte(&name, '_');
        if (kept)
            buffer_append_byte(&name, ascii_to_lower(*encoding));
        gap = !kept;
    }
    return str_from_buffer(&name);
}

Value codec_lookup(const char *encoding) {
    if (!open_registry())
        return RAISED;
    OWNED Value name = normalize(encoding);
    Value known = dict_lookup_name(found_codecs, name);
    if (known)
        return retain(known);
    for (ptrdiff_t i = 0; i < AS(List, search_functions)->length; i++) {
        OWNED Value search = retain(AS(List, search_functions)->items[i]);
        OWNED Value codec = call_value(search, ARGUMENTS(name));
        if (codec == RAISED)
            return RAISED;
        if (codec == NONE)
            continue;
        if (!is_tuple(codec) || tuple_length(codec) != 4)
            return raise_error(&TypeError, "codec search functions must return 4-tuples");
        dict_store_name(found_codecs, name, codec);
        return value_move(&codec);
    }
    return raise_error(&LookupError, "unknown encoding: %s", encoding);
}

Value codec_lookup_text(const char *encoding, const char *alternative) {
    OWNED Value codec = codec_lookup(encoding);
    if (codec == RAISED)
        return RAISED;
    OWNED Value mark = attribute_find(codec, NAME("_is_text_encoding"));
    Answer is_text = mark == RAISED ? ANSWER_RAISED : mark ? value_truth(mark) : ANSWER_YES;
    if (is_text == ANSWER_NO)
        return raise_error(&LookupError, "'%s' is not a text encoding; use %s to handle arbitrary codecs",
                           encoding, alternative);
    return is_text == ANSWER_YES ? value_move(&codec) : RAISED;
}

Value codec_apply(Value codec, CodecDirection direction, Value input, CodecNames names) {
    OWNED Value errors = names.errors ? str_from_string(names.errors) : ABSENT;
    OWNED Value result =
        call_value(tuple_items(codec)[direction], errors ? ARGUMENTS(input, errors) : ARGUMENTS(input));
    if (result == RAISED) {
        error_add_note("%s with '%s' codec failed", direction == CODEC_ENCODE ? "encoding" : "decoding",
                       names.encoding);
        return RAISED;
    }
    if (!is_tuple(result) || tuple_length(result) != 2)
        return raise_error(&TypeError, direction == CODEC_ENCODE
                                           ? "encoder must return a tuple (object, integer)"
                                           : "decoder must return a tuple (object,integer)");
    return retain(tuple_items(result)[0]);
}

Value str_encode(Value str, const char *encoding, const char *errors) {
    const NativeCodec *native = codec_find_native(encoding);
    if (native)
        return codec_encode_natively(native, str, errors);
    OWNED Value codec = codec_lookup_text(encoding, "codecs.encode()");
    OWNED Value result =
        codec == RAISED ? RAISED : codec_apply(codec, CODEC_ENCODE, str, (CodecNames){encoding, errors});
    if (result == RAISED || is_bytes(result))
        return value_move(&result);
    if (is_bytearray(result))
        return bytes_from_object(result);
    return raise_error(
        &TypeError,
        "'%s' encoder returned '%T' instead of 'bytes'; use codecs.encode() to encode to arbitrary types",
        encoding, result);
}

Value str_decode(Text bytes, const char *encoding, const char *errors) {
    const NativeCodec *native = bytes.length ? codec_find_native(encoding) : &ascii_codec;
    if (native)
        return codec_decode_natively(native, bytes, errors, NULL);
    OWNED Value input = bytes_from_text(bytes);
    OWNED Value codec = codec_lookup_text(encoding, "codecs.decode()");
    OWNED Value result =
        codec == RAISED ? RAISED : codec_apply(codec, CODEC_DECODE, input, (CodecNames){encoding, errors});
    if (result == RAISED || is_str(result))
        return value_move(&result);
    return raise_error(
        &TypeError,
        "'%s' decoder returned '%T' instead of 'str'; use codecs.decode() to decode to arbitrary types",
        encoding, result);
}
