/* Finds a file's encoding in its BOM or coding line, and converts between that and UTF-8 through iconv. */
#include "tokenize/encoding.h"

#include <ctype.h>
#include <iconv.h>
#include <stdio.h>

#define BYTE_ORDER_MARK TEXT("\xEF\xBB\xBF")

enum { MAX_CODEC_NAME = 64 };

static bool starts_with(Text text, Text prefix) {
    return text.length >= prefix.length && !memcmp(text.bytes, prefix.bytes, prefix.length);
}

/* The name in a comment that matches `coding[:=][ \t]*([-\w.]+)`, or no text. */
static Text declared_name(const char *comment, const char *end) {
    for (const char *cursor = comment; (cursor = memmem(cursor, end - cursor, "coding", 6));) {
        cursor += 6;
        if (*cursor != ':' && *cursor != '=')
            continue;
        const char *name = cursor + 1 + strspn(cursor + 1, " \t");
        size_t length = 0;
        while (isalnum((uint8_t)name[length]) || (name[length] && strchr("-_.", name[length])))
            length++;
        if (length)
            return (Text){name, length};
    }
    return (Text){0};
}

/* The declaration is a comment on the first line, or on the second if the first holds no code. */
static Text find_declaration(const char *cursor) {
    for (int line = 1; line <= 2; line++) {
        cursor += strspn(cursor, " \t\f");
        if (*cursor != '#' && *cursor != '\r' && *cursor != '\n')
            break;
        const char *end = cursor + strcspn(cursor, "\r\n");
        Text name = declared_name(cursor, end);
        if (name.length || !*end)
            return name;
        cursor = end + 1 + (end[0] == '\r' && end[1] == '\n');
    }
    return (Text){0};
}

/* Lower case, with hyphens for underscores. */
static void fold_name(const char *name, char folded[MAX_CODEC_NAME]) {
    snprintf(folded, MAX_CODEC_NAME, "%s", name);
    for (char *letter = folded; *letter; letter++)
        *letter = *letter == '_' ? '-' : tolower((uint8_t)*letter);
}

/* Editors add suffixes: "utf-8-unix". */
static bool is_variant_of(const char *folded, const char *name) {
    size_t length = strlen(name);
    return !strncmp(folded, name, length) && (!folded[length] || folded[length] == '-');
}

/* The name as tokenize.detect_encoding gives it. */
static const char *normal_name(Unit *unit, Text declared) {
    const char *name = unit_name(unit, declared)->bytes;
    char folded[MAX_CODEC_NAME];
    fold_name(name, folded);
    if (is_variant_of(folded, "utf-8"))
        return "utf-8";
    if (is_variant_of(folded, "latin-1") || is_variant_of(folded, "iso-8859-1") ||
        is_variant_of(folded, "iso-latin-1"))
        return "iso-8859-1";
    return name;
}

/* iconv's name for an encoding, and Python's that it does not know or takes to mean something else. */
static const struct {
    const char *name, *aliases;
} iconv_names[] = {
    {"utf-8", " u8 utf utf8 cp65001 utf-8-sig "},
    {"ascii", " 646 us-ascii "},
    {"latin1", " latin 8859 iso8859 "},
    {"latin9", " l9 "},
    {"macintosh", " mac-roman macroman "},
    {"mac-centraleurope", " mac-latin2 maclatin2 mac-centeuro maccentraleurope "},
    {"rk1048", " kz1048 kz-1048 "},
    {"pt154", " ptcp154 cp154 "},
    {"sjis", " shift-jis shiftjis s-jis csshiftjis "},
    {"cp932", " ms-kanji mskanji "},
    {"euc-jp", " u-jis "},
    {"euc-jisx0213", " euc-jis-2004 eucjis2004 eucjisx0213 "},
    {"shift_jisx0213", " shift-jis-2004 sjis-2004 shift-jisx0213 sjisx0213 "},
    {"iso-2022-jp", " iso2022-jp "},
    {"iso-2022-jp-2", " iso2022-jp-1 iso2022-jp-2 "},
    {"iso-2022-jp-3", " iso2022-jp-3 iso2022-jp-2004 "},
    {"iso-2022-kr", " iso2022-kr "},
    {"euc-kr", " korean ksc5601 ks-c-5601 ks-c-5601-1987 ksx1001 ks-x-1001 "},
    {"cp949", " ms949 "},
    {"gb2312", " chinese gb2312-80 gb2312-1980 "},
    {"gb18030", " gb18030-2000 "},
    {"big5", " big5-tw csbig5 ms950 "},
};

static void iconv_name(const char *encoding, char name[MAX_CODEC_NAME]) {
    fold_name(encoding, name);
    char word[MAX_CODEC_NAME + 2];
    snprintf(word, sizeof word, " %s ", name);
    for (size_t i = 0; i < COUNT_OF(iconv_names); i++)
        if (strstr(iconv_names[i].aliases, word))
            snprintf(name, MAX_CODEC_NAME, "%s", iconv_names[i].name);
    if (!name[strspn(name, "0123456789")])
        snprintf(name, MAX_CODEC_NAME, "cp%.8s", encoding);
}

/* In Shift JIS, iconv reads a yen sign and an overline where Python reads a backslash and a tilde. */
static void restore_ascii(Buffer *text) {
    char *out = text->bytes;
    for (const char *cursor = text->bytes; cursor < text->bytes + text->length;) {
        uint32_t point = utf8_decode(&cursor);
        out += utf8_encode(out, point == 0xA5 ? '\\' : point == 0x203E ? '~' : point);
    }
    text->length = out - text->bytes;
}

typedef enum { CONVERTED, UNKNOWN_ENCODING, BAD_SEQUENCE } Conversion;

/* Leaves `input` at the first byte that it could not convert. */
static Conversion convert(const char *from, const char *to, Text *input, Buffer *out) {
    iconv_t converter = iconv_open(to, from);
    if (converter == (iconv_t)-1)
        return UNKNOWN_ENCODING;
    size_t room = 8 * input->length + 16;
    char *cursor = buffer_reserve(out, room);
    bool converted = iconv(converter, (char **)&input->bytes, &input->length, &cursor, &room) != (size_t)-1;
    iconv(converter, NULL, NULL, &cursor, &room);
    iconv_close(converter);
    out->length = cursor - out->bytes;
    return converted ? CONVERTED : BAD_SEQUENCE;
}

static bool decode_utf8(Unit *unit, TokenList *list, Text bytes) {
    Utf8Fault fault;
    if (!utf8_validate(bytes, UTF8_STRICT, &fault))
        return undecodable_in_utf8(unit, bytes, fault);
    list->text = bytes;
    return true;
}

static bool decode_with_iconv(Unit *unit, TokenList *list, const char *codec, Text bytes) {
    SCOPED_BUFFER(decoded);
    Text rest = bytes;
    Conversion result = convert(codec, "utf-8", &rest, &decoded);
    if (result == UNKNOWN_ENCODING)
        return unit_fail(unit, "SyntaxError", BEFORE_FIRST_LINE, "unknown encoding: %s", list->encoding);
    if (result == BAD_SEQUENCE)
        return undecodable_in_codec(unit, codec, bytes, rest.bytes - bytes.bytes);
    if (!strcmp(codec, "sjis"))
        restore_ascii(&decoded);
    list->text = arena_copy_text(&unit->arena, buffer_text(&decoded));
    return true;
}

bool encoding_decode(Unit *unit, TokenList *list) {
    Text bytes = unit->raw_source;
    bool has_mark = starts_with(bytes, BYTE_ORDER_MARK);
    if (has_mark)
        bytes = (Text){bytes.bytes + BYTE_ORDER_MARK.length, bytes.length - BYTE_ORDER_MARK.length};
    Text declared = unit->options.source_is_decoded ? (Text){0} : find_declaration(bytes.bytes);
    list->encoding = declared.length ? normal_name(unit, declared) : "utf-8";
    if (!strcmp(list->encoding, "utf-8")) {
        list->encoding = has_mark ? "utf-8-sig" : "utf-8";
        return decode_utf8(unit, list, bytes);
    }
    if (has_mark)
        return unit_fail(unit, "SyntaxError", BEFORE_FIRST_LINE, "encoding problem: %s with BOM",
                         list->encoding);
    char codec[MAX_CODEC_NAME];
    iconv_name(list->encoding, codec);
    return strcmp(codec, "utf-8") ? decode_with_iconv(unit, list, codec, bytes)
                                  : decode_utf8(unit, list, bytes);
}

bool encoding_encode(Unit *unit, const TokenList *list, Buffer *out) {
    char codec[MAX_CODEC_NAME];
    iconv_name(list->encoding, codec);
    if (!strcmp(list->encoding, "utf-8-sig"))
        buffer_append(out, BYTE_ORDER_MARK);
    if (!strcmp(codec, "utf-8")) {
        buffer_append(out, list->text);
        return true;
    }
    Text rest = list->text;
    Conversion result = convert("utf-8", codec, &rest, out);
    if (result == UNKNOWN_ENCODING)
        return unit_fail(unit, "SyntaxError", NO_SPAN, "unknown encoding: %s", list->encoding);
    if (result == BAD_SEQUENCE)
        return unit_fail(unit, "SyntaxError", NO_SPAN, "%s cannot encode U+%04X", list->encoding,
                         utf8_decode(&rest.bytes));
    return true;
}
