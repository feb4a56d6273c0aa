/* The binascii module: binary data as base 64, hexadecimal, uuencoding and quoted-printable, and two CRCs. */
#include "vm/codecs/base64.h"
#include "vm/load/module.h"
#include "vm/text/binary.h"
#include "vm/text/scratch.h"

static Type *binascii_error;

/* Bytes, or a str of ASCII. */
static bool read_encoded(Value argument, Text *text) {
    *text = TEXT("");
    if (is_str(argument)) {
        *text = str_text(argument);
        return str_is_ascii(AS(Str, argument)) ||
               fail_with(&ValueError, "string argument should contain only ASCII characters");
    }
    ByteView view;
    if (!value_view_bytes(argument, &view)) {
        error_clear();
        return fail_with(&TypeError, "argument should be bytes, buffer or ASCII string, not '%T'", argument);
    }
    *text = view_text(view);
    return true;
}

/* Three bytes from `at`, with zeros past the end. */
static uint32_t read_triple(Text data, size_t at) {
    const uint8_t *bytes = (const uint8_t *)data.bytes + at;
    return bytes[0] << 16 | (at + 1 < data.length ? bytes[1] << 8 : 0) |
           (at + 2 < data.length ? bytes[2] : 0);
}

FUNCTION(Binascii, b2a_base64, POSITIONAL(BYTES, "data"), KEYWORD_OR(TRUTH, "newline", true)) {
    Text data = view_text(args[0].bytes);
    size_t groups = (data.length + 2) / 3, padding = 3 * groups - data.length;
    Bytes *result = bytes_allocate(4 * groups + args[1].truth);
    char *out = result->bytes;
    for (size_t at = 0; at < data.length; at += 3, out += 4) {
        uint32_t triple = read_triple(data, at);
        out[0] = base64_digit(triple >> 18);
        out[1] = base64_digit(triple >> 12);
        out[2] = base64_digit(triple >> 6);
        out[3] = base64_digit(triple);
    }
    memset(out - padding, '=', padding);
    if (args[1].truth)
        *out = '\n';
    return value_of(result);
}

/* What strict mode objects to in a byte that is no digit or follows padding, given the digits and pad signs
 * before it. */
static const char *base64_objection(char byte, size_t digits, size_t pads) {
    if (byte != '=' && base64_value(byte) < 0)
        return "Only base64 data is allowed";
    if (pads && digits % 4 >= 2 && digits % 4 + pads == 4)
        return byte == '=' ? "Excess padding not allowed" : "Excess data after padding";
    if (byte == '=')
        return !digits ? "Leading padding not allowed" : digits % 4 ? NULL : "Excess padding not allowed";
    return "Discontinuous padding not allowed";
}

/* Decodes groups of four digits for as long as there is nothing else, and returns the number of digits. */
static size_t decode_quads(Text text, const int8_t *values, char **out) {
    size_t at = 0;
    for (char *next = *out; at + 4 <= text.length; at += 4, *out = next += 3) {
        const uint8_t *quad = (const uint8_t *)text.bytes + at;
        int32_t triple = values[quad[0]] * (1 << 18) | values[quad[1]] * (1 << 12) |
                         values[quad[2]] * (1 << 6) | values[quad[3]];
        if (triple < 0)
            break;
        next[0] = (char)(triple >> 16);
        next[1] = (char)(triple >> 8);
        next[2] = (char)triple;
    }
    return at;
}

FUNCTION(Binascii, a2b_base64, POSITIONAL(VALUE, "string"), KEYWORD_OR(TRUTH, "strict_mode", false)) {
    static int8_t values[UINT8_MAX + 1];
    for (size_t i = values[0] ? COUNT_OF(values) : 0; i < COUNT_OF(values); i++)
        values[i] = (int8_t)base64_value(i);
    Text text;
    if (!read_encoded(args[0].value, &text))
        return RAISED;
    SCRATCH(data);
    char *out = buffer_reserve(&data, text.length);
    size_t digits = 0, pads = 0;
    uint32_t bits = 0;
    for (size_t i = 0; i < text.length; i++) {
        size_t whole = digits % 4 || pads ? 0 : decode_quads(text_from(text, i), values, &out);
        digits += whole;
        if ((i += whole) == text.length)
            break;
        int8_t digit = values[(uint8_t)text.bytes[i]];
        const char *objection =
            args[1].truth && (digit < 0 || pads) ? base64_objection(text.bytes[i], digits, pads) : NULL;
        if (objection)
            return raise_error(binascii_error, objection);
        if (args[1].truth && text.bytes[i] == '=' && digits % 4 == 1)
            break;
        if (digit < 0) {
            pads += text.bytes[i] == '=';
            continue;
        }
        pads = 0;
        bits = bits << 6 | (uint8_t)digit;
        if (digits++ % 4)
            *out++ = (char)(bits >> (-digits % 4 * 2));
    }
    if (digits % 4 == 1)
        return raise_error(
            binascii_error,
            "Invalid base64-encoded string: number of data characters (%zu) cannot be 1 more than a multiple of 4",
            digits);
    if (digits % 4 && digits % 4 + pads < 4)
        return raise_error(binascii_error, "Incorrect padding");
    return bytes_from_text(text_between(data.bytes, out));
}

FUNCTION(Binascii, hexlify, NAMED(BYTES, "data"), HEX_PARAMETERS) {
    OWNED Value hex = binary_to_hex(args[0].bytes, &args[1]);
    return hex == RAISED ? RAISED : bytes_from_text(str_text(hex));
}

/* -1 unless there are two hexadecimal digits at `at`. */
static int read_hex_pair(Text text, size_t at) {
    int high = at + 1 < text.length ? ascii_hex_value(text.bytes[at]) : -1;
    int low = high < 0 ? -1 : ascii_hex_value(text.bytes[at + 1]);
    return low < 0 ? -1 : high << 4 | low;
}

FUNCTION(Binascii, unhexlify, POSITIONAL(VALUE, "hexstr")) {
    Text text;
    if (!read_encoded(args[0].value, &text))
        return RAISED;
    if (text.length % 2)
        return raise_error(binascii_error, "Odd-length string");
    OWNED Value data = value_of(bytes_allocate(text.length / 2));
    for (size_t at = 0; at < text.length; at += 2) {
        int byte = read_hex_pair(text, at);
        if (byte < 0)
            return raise_error(binascii_error, "Non-hexadecimal digit found");
        AS(Bytes, data)->bytes[at / 2] = (char)byte;
    }
    return value_move(&data);
}

static char uu_digit(uint32_t bits, bool backtick) {
    return bits & 63 || !backtick ? (char)(' ' + (bits & 63)) : '`';
}

FUNCTION(Binascii, b2a_uu, POSITIONAL(BYTES, "data"), KEYWORD_OR(TRUTH, "backtick", false)) {
    Text data = view_text(args[0].bytes);
    if (data.length > 45)
        return raise_error(binascii_error, "At most 45 bytes at once");
    SCRATCH(out);
    buffer_append_byte(&out, uu_digit(data.length, args[1].truth));
    for (size_t at = 0; at < data.length; at += 3)
        for (int shift = 18; shift >= 0; shift -= 6)
            buffer_append_byte(&out, uu_digit(read_triple(data, at) >> shift, args[1].truth));
    buffer_append_byte(&out, '\n');
    return bytes_from_buffer(&out);
}

FUNCTION(Binascii, a2b_uu, POSITIONAL(VALUE, "string")) {
    Text text;
    if (!read_encoded(args[0].value, &text))
        return RAISED;
    if (!text.length)
        return raise_error(binascii_error, "Missing length byte");
    SCRATCH(out);
    size_t size = (text.bytes[0] - ' ') & 63, at = 1;
    for (uint32_t bits = 0; out.length < size; at++) {
        /* Mailers strip trailing spaces, so what is missing counts as those. */
        uint8_t digit =
            at < text.length && text.bytes[at] != '\n' && text.bytes[at] != '\r' ? text.bytes[at] : ' ';
        if (digit < ' ' || digit > '`')
            return raise_error(binascii_error, "Illegal char");
        bits = bits << 6 | ((digit - ' ') & 63);
        if (at % 4 != 1)
            buffer_append_byte(&out, (char)(bits >> (-at % 4 * 2)));
    }
    for (; at < text.length; at++)
        if (!text.bytes[at] || !strchr(" `\r\n", text.bytes[at]))
            return raise_error(binascii_error, "Trailing garbage");
    return bytes_from_buffer(&out);
}

FUNCTION(Binascii, a2b_qp, NAMED(VALUE, "data"), NAMED_OR(TRUTH, "header", false)) {
    Text text;
    if (!read_encoded(args[0].value, &text))
        return RAISED;
    SCRATCH(out);
    for (size_t at = 0; at < text.length;) {
        char byte = text.bytes[at++];
        if (byte != '=') {
            buffer_append_byte(&out, byte == '_' && args[1].truth ? ' ' : byte);
        } else if (at == text.length || text.bytes[at] == '\n' || text.bytes[at] == '\r') {
            while (at < text.length && text.bytes[at++] != '\n')
                continue;
        } else {
            int escaped = read_hex_pair(text, at);
            buffer_append_byte(&out, escaped < 0 ? '=' : (char)escaped);
            at += escaped < 0 ? text.bytes[at] == '=' : 2;
        }
    }
    return bytes_from_buffer(&out);
}

typedef struct {
    Text data, line_ending;
    bool quote_tabs, is_text, is_header;
    Buffer *out;
    size_t column;
} Quoter;

static bool needs_quoting(const Quoter *quoter, size_t at) {
    uint8_t byte = quoter->data.bytes[at];
    bool is_last = at + 1 == quoter->data.length;
    char next = is_last ? 0 : quoter->data.bytes[at + 1];
    switch (byte) {
    case '_':
        return quoter->is_header;
    case '.': /* alone on a line, it would end a mail */
        return !quoter->column && (!next || next == '\n' || next == '\r');
    case '\r':
    case '\n':
        return !quoter->is_text;
    case ' ':
    case '\t':
        return is_last || quoter->quote_tabs;
    default:
        return byte < ' ' || byte > '~' || byte == '=';
    }
}

static void append_quoted(Buffer *out, uint8_t byte) {
    buffer_printf(out, "=%02X", byte);
}

static void make_room_on_line(Quoter *quoter, size_t width, bool ends_line) {
    enum { LONGEST_LINE = 76 };
    if (!ends_line && quoter->column + width >= LONGEST_LINE) {
        buffer_append_byte(quoter->out, '=');
        buffer_append(quoter->out, quoter->line_ending);
        quoter->column = 0;
    }
    quoter->column += width;
}

static void end_line(Quoter *quoter) {
    Buffer *out = quoter->out;
    if (text_ends_with(buffer_text(out), TEXT(" ")) || text_ends_with(buffer_text(out), TEXT("\t")))
        append_quoted(out, out->bytes[--out->length]);
    buffer_append(out, quoter->line_ending);
    quoter->column = 0;
}

FUNCTION(Binascii, b2a_qp, NAMED(BYTES, "data"), NAMED_OR(TRUTH, "quotetabs", false),
         NAMED_OR(TRUTH, "istext", true), NAMED_OR(TRUTH, "header", false)) {
    Text data = view_text(args[0].bytes);
    ptrdiff_t first_break = text_find(data, TEXT("\n"));
    SCRATCH(out);
    Quoter quoter = {data,
                     first_break > 0 && data.bytes[first_break - 1] == '\r' ? TEXT("\r\n") : TEXT("\n"),
                     args[1].truth,
                     args[2].truth,
                     args[3].truth,
                     &out,
                     0};
    for (size_t at = 0; at < data.length; at++) {
        char byte = data.bytes[at];
        bool ends_line = at + 1 == data.length || data.bytes[at + 1] == '\n';
        if (needs_quoting(&quoter, at)) {
            make_room_on_line(&quoter, 3, false);
            append_quoted(&out, byte);
        } else if (byte == '\n' || text_starts_with(text_from(data, at), TEXT("\r\n"))) {
            end_line(&quoter);
            at += byte == '\r';
        } else {
            make_room_on_line(&quoter, 1, ends_line);
            buffer_append_byte(&out, byte == ' ' && quoter.is_header ? '_' : byte);
        }
    }
    return bytes_from_buffer(&out);
}

FUNCTION(Binascii, crc_hqx, POSITIONAL(BYTES, "data"), POSITIONAL(INT, "crc")) {
    enum { POLYNOMIAL = 0x1021 };
    uint16_t crc = int_low_bits(args[1].value);
    for (size_t i = 0; i < args[0].bytes.length; i++) {
        crc ^= (uint8_t)args[0].bytes.bytes[i] << 8;
        for (int bit = 0; bit < 8; bit++)
            crc = crc << 1 ^ (crc & 0x8000 ? POLYNOMIAL : 0);
    }
    return small_int(crc);
}

/* Row k holds the CRC of each byte followed by k zeros, so that eight bytes go in one step. */
static uint32_t crc32_rows[8][UINT8_MAX + 1];

static void fill_crc32_rows(void) {
    const uint32_t polynomial = 0xEDB88320;
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++) {
        uint32_t crc = byte;
        for (size_t bit = 0; bit < 8 * COUNT_OF(crc32_rows); bit++)
            crc32_rows[bit / 8][byte] = crc = crc >> 1 ^ (crc & 1 ? polynomial : 0);
    }
}

FUNCTION(Binascii, crc32, POSITIONAL(BYTES, "data"), POSITIONAL_OR(INT, "crc", ABSENT)) {
    if (!crc32_rows[0][1])
        fill_crc32_rows();
    uint32_t crc = ~(args[1].value ? int_low_bits(args[1].value) : 0);
    Text data = view_text(args[0].bytes);
    for (uint64_t word; data.length >= sizeof word; data = text_from(data, sizeof word)) {
        memcpy(&word, data.bytes, sizeof word);
        word ^= crc;
        crc = 0;
#pragma GCC unroll 8
        for (size_t i = 0; i < sizeof word; i++)
            crc ^= crc32_rows[sizeof word - 1 - i][(uint8_t)(word >> 8 * i)];
    }
    for (size_t i = 0; i < data.length; i++)
        crc = crc >> 8 ^ crc32_rows[0][(uint8_t)(crc ^ data.bytes[i])];
    return small_int(~crc);
}

static const Member members[] = {
    NATIVE(Binascii, b2a_base64),
    NATIVE(Binascii, a2b_base64),
    NATIVE(Binascii, hexlify),
    NATIVE(Binascii, unhexlify),
    NATIVE_AS("b2a_hex", Binascii, hexlify),
    NATIVE_AS("a2b_hex", Binascii, unhexlify),
    NATIVE(Binascii, b2a_uu),
    NATIVE(Binascii, a2b_uu),
    NATIVE(Binascii, b2a_qp),
    NATIVE(Binascii, a2b_qp),
    NATIVE(Binascii, crc_hqx),
    NATIVE(Binascii, crc32),
    {0},
};

static bool initialize(Value module) {
    static Type *incomplete;
    module_add_error(module, &binascii_error, "binascii.Error", &ValueError);
    module_add_error(module, &incomplete, "binascii.Incomplete", &Exception);
    return true;
}

NATIVE_MODULE(binascii, members, initialize);
