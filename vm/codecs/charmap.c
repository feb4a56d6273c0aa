/* Encodings of one byte a character, given by a table. */
#include "vm/codecs/library.h"

enum { UNDEFINED = 0xFFFE };

static const char UNMAPPED[] = "character maps to <undefined>";

/* None if the mapping has nothing. */
static Value look_up(Value mapping, uint32_t key) {
    Value found = item_find(mapping, small_int(key));
    return found == ABSENT || (found == RAISED && error_catch(&LookupError)) ? NONE : found;
}

static Answer put_point(Buffer *out, uint32_t point) {
    if (point != UNDEFINED)
        utf8_append(out, point);
    return point != UNDEFINED;
}

static Answer decode_byte(Decoder *decoder, uint8_t byte) {
    if (is_exact(decoder->mapping, &str_type)) {
        Str *table = AS(Str, decoder->mapping);
        return put_point(decoder->out, byte < table->length ? str_code_point_at(table, byte) : UNDEFINED);
    }
    OWNED Value found = look_up(decoder->mapping, byte);
    int64_t point;
    if (found == RAISED || found == NONE)
        return found == NONE ? ANSWER_NO : ANSWER_RAISED;
    if (is_str(found)) {
        if (AS(Str, found)->length == 1)
            return put_point(decoder->out, str_code_point_at(AS(Str, found), 0));
        buffer_append(decoder->out, str_text(found));
        return ANSWER_YES;
    }
    if (is_int(found) && int_to_int64(found, &point) && point >= 0 && point <= UNICODE_MAX)
        return put_point(decoder->out, point);
    raise_error(&TypeError, is_int(found) ? "character mapping must be in range(0x110000)"
                                          : "character mapping must return integer, None or str");
    return ANSWER_RAISED;
}

bool codec_decode_charmap(Decoder *decoder) {
    while (decoder->at < decoder->input.length) {
        size_t at = decoder->at++;
        Answer mapped = decode_byte(decoder, decoder->input.bytes[at]);
        if (mapped == ANSWER_RAISED || (mapped == ANSWER_NO && !decoder_fault(decoder, at, at + 1, UNMAPPED)))
            return false;
    }
    return true;
}

static Answer encode_point(Encoder *encoder, uint32_t point) {
    OWNED Value found = look_up(encoder->mapping, point);
    int64_t byte;
    if (found == RAISED || found == NONE)
        return found == NONE ? ANSWER_NO : ANSWER_RAISED;
    if (is_bytes(found))
        buffer_append(encoder->out, bytes_text(found));
    else if (!is_int(found))
        raise_error(&TypeError, "character mapping must return integer, bytes or None, not %T", found);
    else if (!int_to_int64(found, &byte) || byte < 0 || byte > UINT8_MAX)
        raise_error(&TypeError, "character mapping must be in range(256)");
    else
        buffer_append_byte(encoder->out, (char)byte);
    return vm.raised ? ANSWER_RAISED : ANSWER_YES;
}

static const char *put_mapped(Encoder *encoder, Text text) {
    const char *at = text.bytes;
    for (const char *next = at; at < text_end(text); at = next) {
        Answer mapped = encode_point(encoder, utf8_decode(&next));
        if (mapped != ANSWER_YES)
            return mapped == ANSWER_NO ? at : NULL;
    }
    return at;
}

Value codec_encode_charmap(Value str, const char *errors, Value mapping) {
    Encoder encoder = {
        .encoding = "charmap", .reason = UNMAPPED, .put = put_mapped, .unit = 1, .mapping = mapping};
    return codec_encode_with(encoder, str, errors);
}

Value codec_build_charmap(Value decoding_table) {
    Str *table = AS(Str, decoding_table);
    if (!table->length)
        return raise_error(&TypeError, "bad argument type for built-in operation");
    Value mapping = dict_new();
    for (size_t byte = 0; byte < table->length && byte <= UINT8_MAX; byte++)
        if (str_code_point_at(table, byte) != UNDEFINED)
            dict_store(mapping, small_int(str_code_point_at(table, byte)), small_int((int64_t)byte));
    return mapping;
}
