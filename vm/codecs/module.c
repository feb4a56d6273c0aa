/* The _codecs module. An encoder gives its bytes and a length; a decoder, its str and the bytes consumed. */
#include "vm/load/module.h"
#include "vm/codecs/library.h"

FUNCTION(Codecs, register, POSITIONAL(VALUE, "search_function")) {
    return none_or_raised(codec_register(args[0].value));
}

FUNCTION(Codecs, unregister, POSITIONAL(VALUE, "search_function")) {
    codec_unregister(args[0].value);
    return NONE;
}

FUNCTION(Codecs, lookup, POSITIONAL(STR, "encoding")) {
    const char *encoding = str_to_c_string(args[0].value);
    return encoding ? codec_lookup(encoding) : RAISED;
}

static Value convert(const Argument *args, CodecDirection direction) {
    CodecNames names;
    if (!codec_read_names(&args[1], &names))
        return RAISED;
    names.encoding = names.encoding ? names.encoding : "utf-8";
    OWNED Value codec = codec_lookup(names.encoding);
    return codec == RAISED ? RAISED : codec_apply(codec, direction, args[0].value, names);
}

FUNCTION(Codecs, encode, NAMED(VALUE, "obj"), CODEC_PARAMETERS) {
    return convert(args, CODEC_ENCODE);
}

FUNCTION(Codecs, decode, NAMED(VALUE, "obj"), CODEC_PARAMETERS) {
    return convert(args, CODEC_DECODE);
}

FUNCTION(Codecs, register_error, POSITIONAL(STR, "errors"), POSITIONAL(VALUE, "handler")) {
    if (!type_of(args[1].value)->slots.call)
        return raise_error(&TypeError, "handler must be callable");
    return none_or_raised(str_to_c_string(args[0].value) &&
                          dict_store(codec_error_handlers(), args[0].value, args[1].value));
}

FUNCTION(Codecs, lookup_error, POSITIONAL(STR, "name")) {
    const char *name = str_to_c_string(args[0].value);
    return name ? codec_lookup_handler(name) : RAISED;
}

#define ERRORS POSITIONAL_OR(VALUE, "errors", NONE)
#define ENCODER_PARAMETERS POSITIONAL(STR, "str"), ERRORS
#define DECODER_PARAMETERS POSITIONAL(BYTES, "data"), ERRORS
#define FINAL(fallback) POSITIONAL_OR(TRUTH, "final", fallback)

/* NULL if raised. */
static const char *errors_of(const Argument *args) {
    if (args[1].value == NONE || is_str(args[1].value))
        return args[1].value == NONE ? "strict" : str_to_c_string(args[1].value);
    raise_error(&TypeError, "argument 2 must be str or None, not %T", args[1].value);
    return NULL;
}

static Value encoded_taking(Value bytes, const Argument *args) {
    return TUPLE_TAKING(bytes, small_int((int64_t)AS(Str, args[0].value)->length));
}

static Value encode(const NativeCodec *codec, const Argument *args) {
    const char *errors = errors_of(args);
    return errors ? encoded_taking(codec_encode_natively(codec, args[0].value, errors), args) : RAISED;
}

static Value decode(const NativeCodec *codec, const Argument *args, bool final) {
    const char *errors = errors_of(args);
    PINNED ByteView data = view_pin(args[0].bytes);
    size_t consumed = data.length;
    Value str =
        errors ? codec_decode_natively(codec, view_text(data), errors, final ? NULL : &consumed) : RAISED;
    return TUPLE_TAKING(str, small_int((int64_t)consumed));
}

static Value decode_with(Decode function, Decoder *decoder, ByteView view, const Argument *args) {
    PINNED ByteView data = view_pin(view);
    decoder->input = view_text(data);
    decoder->errors = errors_of(args);
    Value str = decoder->errors ? codec_decode_with(function, decoder) : RAISED;
    return TUPLE_TAKING(str, small_int((int64_t)(decoder->final ? data.length : decoder->at)));
}

#define ENCODER(name, codec)                                                                                 \
    FUNCTION(Codecs, name##_encode, ENCODER_PARAMETERS) {                                                    \
        return encode(&codec, args);                                                                         \
    }
#define DECODER(name, codec)                                                                                 \
    FUNCTION(Codecs, name##_decode, DECODER_PARAMETERS, FINAL(false)) {                                      \
        return decode(&codec, args, args[2].truth);                                                          \
    }

ENCODER(ascii, ascii_codec)
ENCODER(latin_1, latin1_codec)
ENCODER(utf_8, utf8_codec)
ENCODER(utf_16_le, utf16_le_codec)
ENCODER(utf_16_be, utf16_be_codec)
ENCODER(utf_32_le, utf32_le_codec)
ENCODER(utf_32_be, utf32_be_codec)
DECODER(utf_8, utf8_codec)
DECODER(utf_16, utf16_codec)
DECODER(utf_16_le, utf16_le_codec)
DECODER(utf_16_be, utf16_be_codec)
DECODER(utf_32, utf32_codec)
DECODER(utf_32_le, utf32_le_codec)
DECODER(utf_32_be, utf32_be_codec)

FUNCTION(Codecs, ascii_decode, DECODER_PARAMETERS) {
    return decode(&ascii_codec, args, true);
}

FUNCTION(Codecs, latin_1_decode, DECODER_PARAMETERS) {
    return decode(&latin1_codec, args, true);
}

#define BYTE_ORDER_PARAMETER POSITIONAL_OR(INDEX, "byteorder", 0)

FUNCTION(Codecs, utf_16_encode, ENCODER_PARAMETERS, BYTE_ORDER_PARAMETER) {
    return encode(!args[2].index      ? &utf16_codec
                  : args[2].index < 0 ? &utf16_le_codec
                                      : &utf16_be_codec,
                  args);
}

FUNCTION(Codecs, utf_32_encode, ENCODER_PARAMETERS, BYTE_ORDER_PARAMETER) {
    return encode(!args[2].index      ? &utf32_codec
                  : args[2].index < 0 ? &utf32_le_codec
                                      : &utf32_be_codec,
                  args);
}

/* Also gives the byte order that it found. */
static Value decode_finding_order(const NativeCodec *codec, const Argument *args) {
    Decoder decoder = {.final = args[3].truth, .order = MAX(MIN(args[2].index, ORDER_BIG), ORDER_LITTLE)};
    OWNED Value pair = decode_with(codec->decode, &decoder, args[0].bytes, args);
    return pair == RAISED ? RAISED
                          : TUPLE_OF(tuple_items(pair)[0], tuple_items(pair)[1], small_int(decoder.order));
}

FUNCTION(Codecs, utf_16_ex_decode, DECODER_PARAMETERS, BYTE_ORDER_PARAMETER, FINAL(false)) {
    return decode_finding_order(&utf16_codec, args);
}

FUNCTION(Codecs, utf_32_ex_decode, DECODER_PARAMETERS, BYTE_ORDER_PARAMETER, FINAL(false)) {
    return decode_finding_order(&utf32_codec, args);
}

FUNCTION(Codecs, utf_7_encode, ENCODER_PARAMETERS) {
    return errors_of(args) ? encoded_taking(codec_encode_utf7(args[0].value), args) : RAISED;
}

FUNCTION(Codecs, utf_7_decode, DECODER_PARAMETERS, FINAL(false)) {
    return decode_with(codec_decode_utf7, &(Decoder){"utf7", .final = args[2].truth}, args[0].bytes, args);
}

FUNCTION(Codecs, charmap_encode, ENCODER_PARAMETERS, POSITIONAL_OR(VALUE, "mapping", NONE)) {
    if (args[2].value == NONE)
        return encode(&latin1_codec, args);
    const char *errors = errors_of(args);
    return errors ? encoded_taking(codec_encode_charmap(args[0].value, errors, args[2].value), args) : RAISED;
}

FUNCTION(Codecs, charmap_decode, DECODER_PARAMETERS, POSITIONAL_OR(VALUE, "mapping", NONE)) {
    if (args[2].value == NONE)
        return decode(&latin1_codec, args, true);
    return decode_with(codec_decode_charmap, &(Decoder){"charmap", .final = true, .mapping = args[2].value},
                       args[0].bytes, args);
}

FUNCTION(Codecs, charmap_build, POSITIONAL(STR, "map")) {
    return codec_build_charmap(args[0].value);
}

FUNCTION(Codecs, unicode_escape_encode, ENCODER_PARAMETERS) {
    return errors_of(args) ? encoded_taking(codec_encode_unicode_escapes(args[0].value, false), args)
                           : RAISED;
}

FUNCTION(Codecs, raw_unicode_escape_encode, ENCODER_PARAMETERS) {
    return errors_of(args) ? encoded_taking(codec_encode_unicode_escapes(args[0].value, true), args) : RAISED;
}

/* The escape decoders take a str too, as its UTF-8. */
static bool view_data(Value data, ByteView *view) {
    if (!is_str(data))
        return value_view_bytes(data, view);
    *view = (ByteView){.bytes = AS(Str, data)->bytes, .length = AS(Str, data)->size};
    OWNED Value encodable = codec_encodes_verbatim(&utf8_codec, data) ? NONE : str_encode(data, NULL, NULL);
    return encodable != RAISED;
}

static Value decode_escapes(Decode function, const char *encoding, const Argument *args) {
    ByteView view;
    return view_data(args[0].value, &view)
               ? decode_with(function, &(Decoder){encoding, .final = args[2].truth}, view, args)
               : RAISED;
}

FUNCTION(Codecs, unicode_escape_decode, POSITIONAL(VALUE, "data"), ERRORS, FINAL(true)) {
    return decode_escapes(codec_decode_unicode_escapes, "unicodeescape", args);
}

FUNCTION(Codecs, raw_unicode_escape_decode, POSITIONAL(VALUE, "data"), ERRORS, FINAL(true)) {
    return decode_escapes(codec_decode_raw_escapes, "rawunicodeescape", args);
}

FUNCTION(Codecs, escape_decode, POSITIONAL(VALUE, "data"), ERRORS) {
    ByteView view;
    const char *errors = errors_of(args);
    if (!errors || !view_data(args[0].value, &view))
        return RAISED;
    return TUPLE_TAKING(codec_decode_byte_escapes(view_text(view), errors), small_int((int64_t)view.length));
}

FUNCTION(Codecs, escape_encode, POSITIONAL(VALUE, "data"), ERRORS) {
    if (!is_bytes(args[0].value))
        return raise_error(&TypeError, "escape_encode() argument 1 must be bytes, not %T", args[0].value);
    Text text = bytes_text(args[0].value);
    return errors_of(args) ? TUPLE_TAKING(codec_encode_byte_escapes(text), small_int((int64_t)text.length))
                           : RAISED;
}

FUNCTION(Codecs, readbuffer_encode, POSITIONAL(VALUE, "data"), ERRORS) {
    ByteView view;
    if (!errors_of(args) || !view_data(args[0].value, &view))
        return RAISED;
    return TUPLE_TAKING(bytes_from_text(view_text(view)), small_int((int64_t)view.length));
}

#define BOTH_WAYS(name) NATIVE(Codecs, name##_encode), NATIVE(Codecs, name##_decode)

static const Member members[] = {
    NATIVE(Codecs, register),
    NATIVE(Codecs, unregister),
    NATIVE(Codecs, lookup),
    NATIVE(Codecs, encode),
    NATIVE(Codecs, decode),
    NATIVE(Codecs, register_error),
    NATIVE(Codecs, lookup_error),
    BOTH_WAYS(ascii),
    BOTH_WAYS(latin_1),
    BOTH_WAYS(utf_7),
    BOTH_WAYS(utf_8),
    BOTH_WAYS(utf_16),
    BOTH_WAYS(utf_16_le),
    BOTH_WAYS(utf_16_be),
    BOTH_WAYS(utf_32),
    BOTH_WAYS(utf_32_le),
    BOTH_WAYS(utf_32_be),
    BOTH_WAYS(charmap),
    BOTH_WAYS(unicode_escape),
    BOTH_WAYS(raw_unicode_escape),
    BOTH_WAYS(escape),
    NATIVE(Codecs, utf_16_ex_decode),
    NATIVE(Codecs, utf_32_ex_decode),
    NATIVE(Codecs, charmap_build),
    NATIVE(Codecs, readbuffer_encode),
    {0},
};

NATIVE_MODULE(_codecs, members, NULL);
