/* The codecs of backslash escapes: unicode_escape, raw_unicode_escape, and those of a bytes literal. */
#include "common/repr.h"
#include "vm/codecs/library.h"
#include "vm/text/scratch.h"

typedef enum { ESCAPES_OF_STR, ESCAPES_OF_RAW_STR, ESCAPES_OF_BYTES } Escapes;

enum { NO_POINT = -1 };

/* What a backslash and the bytes after it stand for. */
typedef struct {
    size_t size;
    int64_t point; /* or NO_POINT */
    const char *fault;
    bool cut_short;
    bool dubious; /* it gets a warning */
} Escape;

static Escape read_hex(Text text, size_t digits, const char *fault) {
    Escape escape = {.size = 2};
    for (; escape.size < 2 + digits; escape.size++) {
        int digit = escape.size < text.length ? ascii_hex_value(text.bytes[escape.size]) : -1;
        if (digit < 0)
            return (Escape){escape.size, NO_POINT, fault, escape.size == text.length, false};
        escape.point = escape.point << 4 | digit;
    }
    return escape;
}

static Escape read_octal(Text text) {
    Escape escape = {.size = 1};
    while (escape.size < MIN(text.length, 4) && (uint8_t)(text.bytes[escape.size] - '0') < 8)
        escape.point = escape.point << 3 | (text.bytes[escape.size++] - '0');
    escape.dubious = escape.point > UINT8_MAX;
    return escape;
}

static Escape read_name(Text text) {
    const char *malformed = "malformed \\N character escape";
    if (!text_starts_with(text, TEXT("\\N{")))
        return (Escape){2, NO_POINT, malformed, text.length == 2, false};
    ptrdiff_t close = text_find(text, TEXT("}"));
    if (close == NOT_FOUND || close == 3)
        return (Escape){close == 3 ? 3 : text.length, NO_POINT, malformed, close != 3, false};
    uint32_t point = 0;
    bool known = unicode_lookup((Text){text.bytes + 3, close - 3}, &point);
    return (Escape){close + 1, point, known ? NULL : "unknown Unicode character name", false, false};
}

static Escape read_escape(Text text, Escapes escapes) {
    static const char letters[] = "\\'\"abfnrtv", meanings[] = "\\'\"\a\b\f\n\r\t\v";
    bool raw = escapes == ESCAPES_OF_RAW_STR;
    if (text.length == 1)
        return (Escape){1, '\\', raw ? NULL : "\\ at end of string", true, false};
    char letter = text.bytes[1];
    if (escapes != ESCAPES_OF_BYTES && (letter == 'u' || letter == 'U')) {
        Escape escape = letter == 'u' ? read_hex(text, 4, "truncated \\uXXXX escape")
                                      : read_hex(text, 8, "truncated \\UXXXXXXXX escape");
        if (escape.point > UNICODE_MAX)
            escape.fault = raw ? "\\Uxxxxxxxx out of range" : "illegal Unicode character";
        return escape;
    }
    if (raw)
        return (Escape){.size = 1, .point = '\\'};
    const char *simple = memchr(letters, letter, sizeof letters - 1);
    if (simple || letter == '\n')
        return (Escape){.size = 2, .point = simple ? meanings[simple - letters] : NO_POINT};
    if (letter >= '0' && letter < '8')
        return read_octal(text);
    if (letter == 'x')
        return read_hex(text, 2, "truncated \\xXX escape");
    if (letter == 'N' && escapes == ESCAPES_OF_STR)
        return read_name(text);
    return (Escape){.size = 1, .point = '\\', .dubious = true};
}

/* Only the first dubious escape of an input gets a warning. */
typedef struct {
    bool found;
    int octal; /* or 0 */
    uint8_t letter;
} Doubt;

static void note_doubt(Doubt *doubt, Escape escape, Text text) {
    if (escape.dubious && !doubt->found)
        *doubt = (Doubt){true, escape.size > 1 ? (int)escape.point : 0, text.bytes[1]};
}

static bool warn_of(Doubt doubt) {
    if (doubt.octal)
        return error_warn(&DeprecationWarning, "invalid octal escape sequence '\\%o'", doubt.octal);
    return !doubt.found || error_warn(&DeprecationWarning, "invalid escape sequence '\\%c'", doubt.letter);
}

static bool decode_escapes(Decoder *decoder, Escapes escapes) {
    Doubt doubt = {0};
    while (decoder->at < decoder->input.length) {
        Text rest = text_from(decoder->input, decoder->at);
        Escape escape = rest.bytes[0] == '\\' ? read_escape(rest, escapes)
                                              : (Escape){.size = 1, .point = (uint8_t)rest.bytes[0]};
        if (escape.cut_short && !decoder->final)
            break;
        if (escape.fault) {
            if (!decoder_fault(decoder, decoder->at, decoder->at + escape.size, escape.fault))
                return false;
            continue;
        }
        note_doubt(&doubt, escape, rest);
        if (escape.point != NO_POINT)
            utf8_append(decoder->out, escape.point);
        decoder->at += escape.size;
        if (escapes == ESCAPES_OF_RAW_STR &&
            text_starts_with(rest, TEXT("\\\\"))) { /* r"\\u0041" has no escape */
            buffer_append_byte(decoder->out, '\\');
            decoder->at++;
        }
    }
    return warn_of(doubt);
}

bool codec_decode_unicode_escapes(Decoder *decoder) {
    return decode_escapes(decoder, ESCAPES_OF_STR);
}

bool codec_decode_raw_escapes(Decoder *decoder) {
    return decode_escapes(decoder, ESCAPES_OF_RAW_STR);
}

Value codec_decode_byte_escapes(Text input, const char *errors) {
    SCRATCH(out);
    Doubt doubt = {0};
    for (size_t at = 0; at < input.length;) {
        Text rest = text_from(input, at);
        Escape escape = rest.bytes[0] == '\\' ? read_escape(rest, ESCAPES_OF_BYTES)
                                              : (Escape){.size = 1, .point = (uint8_t)rest.bytes[0]};
        if (escape.fault && rest.length == 1)
            return raise_error(&ValueError, "Trailing \\ in string");
        if (escape.fault && (!errors || !strcmp(errors, "strict")))
            return raise_error(&ValueError, "invalid \\x escape at position %zu", at);
        if (escape.fault && !strcmp(errors, "replace"))
            escape.point = '?';
        else if (escape.fault && strcmp(errors, "ignore") != 0)
            return raise_error(&ValueError, "decoding error; unknown error handling code: %s", errors);
        note_doubt(&doubt, escape, rest);
        if (escape.point != NO_POINT)
            buffer_append_byte(&out, (char)escape.point);
        at += escape.size;
    }
    return warn_of(doubt) ? bytes_from_buffer(&out) : RAISED;
}

static void append_escaped(Buffer *out, uint32_t point) {
    char letter = point == '\\' ? '\\' : point == '\n' ? 'n' : point == '\r' ? 'r' : point == '\t' ? 't' : 0;
    if (letter)
        buffer_append(out, (Text){(char[]){'\\', letter}, 2});
    else if (point < ' ' || point > '~')
        repr_escape(out, point);
    else
        buffer_append_byte(out, (char)point);
}

Value codec_encode_unicode_escapes(Value str, bool raw) {
    SCRATCH(out);
    for (const char *at = str_chars(str), *end = text_end(str_text(str)); at < end;) {
        uint32_t point = utf8_decode(&at);
        if (raw && point <= UINT8_MAX)
            buffer_append_byte(&out, (char)point);
        else
            append_escaped(&out, point);
    }
    return bytes_from_buffer(&out);
}

Value codec_encode_byte_escapes(Text input) {
    SCRATCH(out);
    for (size_t i = 0; i < input.length; i++) {
        if (input.bytes[i] == '\'')
            buffer_append_byte(&out, '\\');
        append_escaped(&out, (uint8_t)input.bytes[i]);
    }
    return bytes_from_buffer(&out);
}
