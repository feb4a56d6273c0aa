/* The codecs that need no library: UTF-8, ASCII, Latin-1, UTF-16 and UTF-32. */
#include "vm/codecs/codec.h"

static Text unread(const Decoder *decoder) {
    return text_from(decoder->input, decoder->at);
}

static void copy_input(Decoder *decoder, size_t size) {
    buffer_append(decoder->out, (Text){unread(decoder).bytes, size});
    decoder->at += size;
}

/* The start of a surrogate counts too, for "surrogatepass" to see it whole. */
static bool is_cut_short(Text rest) {
    Utf8Fault fault;
    return !utf8_validate((Text){rest.bytes, MIN(rest.length, UTF8_MAX_LENGTH)}, UTF8_WITH_SURROGATES,
                          &fault) &&
           fault.start == 0 && fault.end == rest.length && !strcmp(fault.reason, "unexpected end of data");
}

static bool decode_utf8(Decoder *decoder) {
    for (Utf8Fault fault; !utf8_validate(unread(decoder), UTF8_STRICT, &fault);) {
        copy_input(decoder, fault.start);
        if (!decoder->final && is_cut_short(unread(decoder)))
            return true;
        if (!decoder_fault(decoder, decoder->at, decoder->at + fault.end - fault.start, fault.reason))
            return false;
    }
    copy_input(decoder, unread(decoder).length);
    return true;
}

static Answer put_utf8(Encoder *encoder, uint32_t point) {
    if (unicode_is_surrogate(point))
        return ANSWER_NO;
    utf8_append(encoder->out, point);
    return ANSWER_YES;
}

static bool decode_ascii(Decoder *decoder) {
    for (;;) {
        copy_input(decoder, utf8_ascii_prefix(unread(decoder)));
        if (!unread(decoder).length)
            return true;
        if (!decoder_fault(decoder, decoder->at, decoder->at + 1, "ordinal not in range(128)"))
            return false;
    }
}

static Answer put_latin1(Encoder *encoder, uint32_t point) {
    if (point <= UINT8_MAX)
        buffer_append_byte(encoder->out, (char)point);
    return point <= UINT8_MAX;
}

static Answer put_ascii(Encoder *encoder, uint32_t point) {
    return point < 0x80 ? put_latin1(encoder, point) : ANSWER_NO;
}

static bool decode_latin1(Decoder *decoder) {
    while (decoder->at < decoder->input.length)
        utf8_append(decoder->out, (uint8_t)decoder->input.bytes[decoder->at++]);
    return true;
}

uint32_t codec_read_unit(const char *bytes, size_t size, ByteOrder order) {
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (uint8_t)bytes[order == ORDER_BIG ? i : size - 1 - i];
    return unit;
}

void codec_append_unit(Buffer *out, uint32_t unit, size_t size, ByteOrder order) {
    char *bytes = buffer_reserve(out, size);
    for (size_t i = 0; i < size; i++, unit >>= 8)
        bytes[order == ORDER_BIG ? size - 1 - i : i] = (char)unit;
    out->length += size;
}

static Answer put_wide(Encoder *encoder, uint32_t point) {
    if (unicode_is_surrogate(point))
        return ANSWER_NO;
    uint32_t units[2] = {point};
    size_t count = encoder->unit == 2 ? codec_to_utf16(point, units) : 1;
    for (size_t i = 0; i < count; i++)
        codec_append_unit(encoder->out, units[i], encoder->unit, encoder->order);
    return ANSWER_YES;
}

/* What the next bytes hold: a code point, or a fault. */
typedef struct {
    uint32_t point;
    size_t size;
    const char *fault;
    bool cut_short;
} Reading;

static Reading read_utf16(Text rest, ByteOrder order) {
    if (rest.length < 2)
        return (Reading){0, rest.length, "truncated data", true};
    uint32_t first = codec_read_unit(rest.bytes, 2, order);
    if (!codec_is_high_surrogate(first))
        return (Reading){first, 2, unicode_is_surrogate(first) ? "illegal encoding" : NULL, false};
    if (rest.length < 4)
        return (Reading){0, rest.length, "unexpected end of data", true};
    uint32_t second = codec_read_unit(rest.bytes + 2, 2, order);
    if (!codec_is_low_surrogate(second))
        return (Reading){0, 2, "illegal UTF-16 surrogate", false};
    return (Reading){codec_join_surrogates(first, second), 4, NULL, false};
}

static Reading read_utf32(Text rest, ByteOrder order) {
    if (rest.length < 4)
        return (Reading){0, rest.length, "truncated data", true};
    uint32_t point = codec_read_unit(rest.bytes, 4, order);
    const char *fault = unicode_is_surrogate(point)
                            ? "code point in surrogate code point range(0xd800, 0xe000)"
                        : point > UNICODE_MAX ? "code point not in range(0x110000)"
                                              : NULL;
    return (Reading){point, 4, fault, false};
}

static void read_order_mark(Decoder *decoder, size_t unit) {
    if (decoder->order != ORDER_MARKED || decoder->input.length < unit)
        return;
    if (codec_read_unit(decoder->input.bytes, unit, ORDER_LITTLE) == BYTE_ORDER_MARK)
        decoder->order = ORDER_LITTLE;
    else if (codec_read_unit(decoder->input.bytes, unit, ORDER_BIG) == BYTE_ORDER_MARK)
        decoder->order = ORDER_BIG;
    decoder->at = decoder->order == ORDER_MARKED ? 0 : unit;
}

static ALWAYS_INLINE bool decode_wide(Decoder *decoder, const NativeCodec *little, const NativeCodec *big) {
    size_t unit = little->encoder.unit;
    read_order_mark(decoder, unit);
    decoder->encoding = (decoder->order == ORDER_BIG ? big : little)->encoder.encoding;
    while (unread(decoder).length) {
        Reading reading = (unit == 2 ? read_utf16 : read_utf32)(unread(decoder), decoder->order);
        if (!reading.fault) {
            utf8_append(decoder->out, reading.point);
            decoder->at += reading.size;
        } else if (reading.cut_short && !decoder->final) {
            break;
        } else if (!decoder_fault(decoder, decoder->at, decoder->at + reading.size, reading.fault)) {
            return false;
        }
    }
    return true;
}

static bool decode_utf16(Decoder *decoder) {
    return decode_wide(decoder, &utf16_le_codec, &utf16_be_codec);
}

static bool decode_utf32(Decoder *decoder) {
    return decode_wide(decoder, &utf32_le_codec, &utf32_be_codec);
}

#define UNICODE_ENCODER(name, put_point, unit_size, byte_order)                                              \
    {                                                                                                        \
        .encoding = name, .reason = "surrogates not allowed", .put = put_point, .unit = unit_size,           \
        .ascii_replacements = true, .order = byte_order                                                      \
    }

const NativeCodec utf8_codec = {" utf_8 utf8 u8 utf cp65001 ", decode_utf8,
                                UNICODE_ENCODER("utf-8", put_utf8, 1, 0)};
const NativeCodec ascii_codec = {
    " ascii us_ascii ",
    decode_ascii,
    {.encoding = "ascii", .reason = "ordinal not in range(128)", .put = put_ascii, .unit = 1}};
const NativeCodec latin1_codec = {
    " latin_1 latin1 latin l1 iso_8859_1 iso8859_1 ",
    decode_latin1,
    {.encoding = "latin-1", .reason = "ordinal not in range(256)", .put = put_latin1, .unit = 1}};
const NativeCodec utf16_codec = {" utf_16 utf16 ", decode_utf16,
                                 UNICODE_ENCODER("utf-16", put_wide, 2, ORDER_MARKED)};
const NativeCodec utf16_le_codec = {" utf_16_le utf_16le ", decode_utf16,
                                    UNICODE_ENCODER("utf-16-le", put_wide, 2, ORDER_LITTLE)};
const NativeCodec utf16_be_codec = {" utf_16_be utf_16be ", decode_utf16,
                                    UNICODE_ENCODER("utf-16-be", put_wide, 2, ORDER_BIG)};
const NativeCodec utf32_codec = {" utf_32 utf32 ", decode_utf32,
                                 UNICODE_ENCODER("utf-32", put_wide, 4, ORDER_MARKED)};
const NativeCodec utf32_le_codec = {" utf_32_le utf_32le ", decode_utf32,
                                    UNICODE_ENCODER("utf-32-le", put_wide, 4, ORDER_LITTLE)};
const NativeCodec utf32_be_codec = {" utf_32_be utf_32be ", decode_utf32,
                                    UNICODE_ENCODER("utf-32-be", put_wide, 4, ORDER_BIG)};

const NativeCodec *codec_find_native(const char *encoding) {
    static const NativeCodec *const codecs[] = {&utf8_codec,  &ascii_codec,    &latin1_codec,
                                                &utf16_codec, &utf16_le_codec, &utf16_be_codec,
                                                &utf32_codec, &utf32_le_codec, &utf32_be_codec};
    if (!encoding || !strcmp(encoding, "utf-8"))
        return &utf8_codec;
    char name[16] = " ";
    size_t length = 1;
    for (; *encoding; encoding++) {
        if (length + 1 == sizeof name)
            return NULL;
        name[length++] = ascii_is_alnum(*encoding) || *encoding == '.' ? ascii_to_lower(*encoding) : '_';
    }
    name[length++] = ' ';
    for (size_t i = 0; i < COUNT_OF(codecs); i++)
        if (text_find(text_from_string(codecs[i]->names), (Text){name, length}) != NOT_FOUND)
            return codecs[i];
    return NULL;
}

bool codec_encodes_verbatim(const NativeCodec *codec, Value str) {
    if (str_is_ascii(AS(Str, str)))
        return codec->encoder.unit == 1;
    return codec == &utf8_codec && !utf8_has_surrogate(str_text(str));
}

Value codec_encode_natively(const NativeCodec *codec, Value str, const char *errors) {
    return codec_encodes_verbatim(codec, str) ? bytes_from_text(str_text(str))
                                              : codec_encode_with(codec->encoder, str, errors);
}

Value codec_decode_natively(const NativeCodec *codec, Text bytes, const char *errors, size_t *consumed) {
    if (consumed)
        *consumed = bytes.length;
    size_t ascii = utf8_ascii_prefix(bytes);
    if (codec->encoder.unit == 1 && ascii == bytes.length)
        return str_from_ascii(bytes);
    if (codec == &utf8_codec && utf8_validate(text_from(bytes, ascii), UTF8_STRICT, NULL))
        return str_from_text(bytes);
    Decoder decoder = {codec->encoder.encoding, errors, bytes, .final = !consumed,
                       .order = codec->encoder.order};
    Value str = codec_decode_with(codec->decode, &decoder);
    if (consumed)
        *consumed = decoder.at;
    return str;
}

Value str_from_system(Text bytes) {
    return codec_decode_natively(&utf8_codec, bytes, "surrogateescape", NULL);
}

Value str_to_system(Value str) {
    return codec_encode_natively(&utf8_codec, str, "surrogateescape");
}
