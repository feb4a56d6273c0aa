/* The codecs that need no library: UTF-8, ASCII, Latin-1, UTF-16 and UTF-32. */
#include "vm/codecs/codec.h"

#include <endian.h>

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

static const char *put_utf8(Encoder *encoder, Text text) {
    const char *at = text.bytes;
    while (at < text_end(text) && !((uint8_t)at[0] == 0xED && (uint8_t)at[1] >= 0xA0))
        at++;
    buffer_append(encoder->out, text_between(text.bytes, at));
    return at;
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

static const char *put_ascii(Encoder *encoder, Text text) {
    text.length = utf8_ascii_prefix(text);
    buffer_append(encoder->out, text);
    return text_end(text);
}

/* Copies the ASCII among the next vector of bytes, and moves past it. There must be room for a whole vector.
 */
static ALWAYS_INLINE void copy_ascii(char **out, const char **at, const char *end) {
    size_t rest = MIN(end - *at, SIMD_SIZE);
    Simd bytes = simd_load_short(*at, rest);
    size_t ascii = simd_first(bytes);
    memcpy(*out, &bytes, sizeof bytes);
    *out += MIN(ascii, rest);
    *at += MIN(ascii, rest);
}

static const char *put_latin1(Encoder *encoder, Text text) {
    char *out = buffer_reserve(encoder->out, text.length + SIMD_SIZE);
    const char *at = text.bytes, *end = text_end(text);
    while (at < end && (uint8_t)*at <= 0xC3) {
        if ((uint8_t)*at < 0x80) {
            copy_ascii(&out, &at, end);
        } else {
            *out++ = (char)((uint8_t)at[0] << 6 | (at[1] & 0x3F));
            at += 2;
        }
    }
    encoder->out->length = out - encoder->out->bytes;
    return at;
}

static bool decode_latin1(Decoder *decoder) {
    char *out = buffer_reserve(decoder->out, 2 * decoder->input.length + SIMD_SIZE);
    for (const char *at = decoder->input.bytes, *end = text_end(decoder->input); at < end;) {
        if ((uint8_t)*at < 0x80)
            copy_ascii(&out, &at, end);
        else
            out += utf8_encode(out, (uint8_t)*at++);
    }
    decoder->out->length = out - decoder->out->bytes;
    decoder->at = decoder->input.length;
    return true;
}

uint32_t codec_read_unit(const char *bytes, size_t size, ByteOrder order) {
    uint32_t unit = 0;
    for (size_t i = 0; i < size; i++)
        unit = unit << 8 | (uint8_t)bytes[order == ORDER_BIG ? i : size - 1 - i];
    return unit;
}

static ALWAYS_INLINE char *put_unit(char *out, uint32_t unit, size_t size, ByteOrder order) {
    uint32_t ordered = order == ORDER_BIG ? htobe32(unit << (32 - 8 * size)) : htole32(unit);
    memcpy(out, &ordered, sizeof ordered);
    return out + size;
}

void codec_append_unit(Buffer *out, uint32_t unit, size_t size, ByteOrder order) {
    put_unit(buffer_reserve(out, sizeof unit), unit, size, order);
    out->length += size;
}

static const char *put_wide(Encoder *encoder, Text text) {
    const size_t size = encoder->unit;
    const ByteOrder order = encoder->order;
    char *out = buffer_reserve(encoder->out, text.length * size + sizeof(uint32_t));
    const char *at = text.bytes;
    for (const char *next = at; at < text_end(text); at = next) {
        uint32_t units[2] = {utf8_decode(&next)};
        if (unicode_is_surrogate(units[0]))
            break;
        bool is_pair = units[0] > UINT16_MAX && size == 2 && codec_to_utf16(units[0], units);
        out = put_unit(out, units[0], size, order);
        if (is_pair)
            out = put_unit(out, units[1], size, order);
    }
    encoder->out->length = out - encoder->out->bytes;
    return at;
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
