/* UTF-7 (RFC 2152): ASCII, with runs of anything else as base 64 of UTF-16 between "+" and "-". */
#include "vm/codecs/base64.h"
#include "vm/codecs/library.h"
#include "vm/text/scratch.h"

typedef struct {
    uint32_t bits;
    int count;
    uint32_t high_surrogate; /* that waits for its partner, or 0 */
} Shift;

static void put_unit(Buffer *out, Shift *shift, uint32_t unit) {
    if (shift->high_surrogate && codec_is_low_surrogate(unit))
        unit = codec_join_surrogates(shift->high_surrogate, unit);
    else if (shift->high_surrogate)
        utf8_append(out, shift->high_surrogate);
    shift->high_surrogate = codec_is_high_surrogate(unit) ? unit : 0;
    if (!shift->high_surrogate)
        utf8_append(out, unit);
}

/* Reads from a plus sign to the end of its run, and returns what is wrong with it. */
static const char *decode_run(Decoder *decoder, bool *is_open) {
    Text input = decoder->input;
    size_t first = ++decoder->at;
    Shift shift = {0};
    for (int digit; decoder->at < input.length && (digit = base64_value(input.bytes[decoder->at])) >= 0;
         decoder->at++) {
        shift.bits = shift.bits << 6 | digit;
        if ((shift.count += 6) >= 16) {
            shift.count -= 16;
            put_unit(decoder->out, &shift, shift.bits >> shift.count);
            shift.bits &= (1 << shift.count) - 1;
        }
    }
    *is_open = decoder->at == input.length;
    if (*is_open)
        return shift.high_surrogate || shift.count >= 6 || shift.bits ? "unterminated shift sequence" : NULL;
    uint8_t next = input.bytes[decoder->at];
    const char *fault = decoder->at == first && next != '-' ? "ill-formed sequence"
                        : shift.count >= 6                  ? "partial character in shift sequence"
                        : shift.bits                        ? "non-zero padding bits in shift sequence"
                                                            : NULL;
    if (!fault && decoder->at == first)
        buffer_append_byte(decoder->out, '+');
    if (!fault && shift.high_surrogate && next < 0x80)
        utf8_append(decoder->out, shift.high_surrogate);
    decoder->at += fault || next == '-';
    return fault;
}

bool codec_decode_utf7(Decoder *decoder) {
    while (decoder->at < decoder->input.length) {
        size_t start = decoder->at, written = decoder->out->length;
        uint8_t byte = decoder->input.bytes[start];
        const char *fault = NULL;
        bool is_open = false;
        if (byte == '+') {
            fault = decode_run(decoder, &is_open);
        } else if (byte < 0x80) {
            decoder->at++;
            buffer_append_byte(decoder->out, (char)byte);
        } else {
            decoder->at++;
            fault = "unexpected special character";
        }
        if (is_open && !decoder->final) {
            decoder->at = start;
            decoder->out->length = written;
            break;
        }
        if (fault && !decoder_fault(decoder, start, decoder->at, fault))
            return false;
    }
    return true;
}

static bool is_direct(uint32_t point) {
    return point == '\t' || point == '\n' || point == '\r' ||
           (point >= ' ' && point < '~' && point != '+' && point != '\\');
}

/* Writes the run that starts at `at`, and returns its end. */
static const char *encode_run(Buffer *out, const char *at, const char *end) {
    uint32_t bits = 0, units[2];
    int count = 0;
    while (at < end && !is_direct((uint8_t)*at)) {
        for (size_t i = 0, length = codec_to_utf16(utf8_decode(&at), units); i < length; i++) {
            bits = bits << 16 | units[i];
            for (count += 16; count >= 6; count -= 6)
                buffer_append_byte(out, base64_digit(bits >> (count - 6)));
        }
    }
    if (count)
        buffer_append_byte(out, base64_digit(bits << (6 - count)));
    if (at == end || *at == '-' || base64_value(*at) >= 0)
        buffer_append_byte(out, '-');
    return at;
}

Value codec_encode_utf7(Value str) {
    SCRATCH(out);
    for (const char *at = str_chars(str), *end = text_end(str_text(str)); at < end;) {
        if (is_direct((uint8_t)*at)) {
            buffer_append_byte(&out, *at++);
        } else if (*at == '+') {
            buffer_append(&out, TEXT("+-"));
            at++;
        } else {
            buffer_append_byte(&out, '+');
            at = encode_run(&out, at, end);
        }
    }
    return bytes_from_buffer(&out);
}
