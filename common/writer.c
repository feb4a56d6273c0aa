/* The layout needs no stack: a block mapping's keys and its lists' dashes are indented by twice its depth,
 * and nothing inside a flow collection is indented. JSON is flow style throughout.
 *
 * The small functions are inlined into the encoders at link time, where a literal key becomes a store. */
#include "common/writer.h"

#include "common/layout.h"
#include "common/unicode.h"

#include <unistr.h>

enum {
    INDENT_SIZE = 2 * BLOCK_DEPTH_LIMIT,
    PUNCTUATION_SIZE = 8, /* all that surrounds a key or a value */
};

static ALWAYS_INLINE char *reserve(Writer *writer, size_t size) {
    return buffer_reserve(&writer->out, size + PUNCTUATION_SIZE);
}

static ALWAYS_INLINE void commit(Writer *writer, const char *end) {
    writer->out.length = end - writer->out.bytes;
}

static ALWAYS_INLINE char *put(char *out, Text text) {
    memcpy(out, text.bytes, text.length);
    return out + text.length;
}

static ALWAYS_INLINE void append(Writer *writer, Text text) {
    commit(writer, put(reserve(writer, text.length), text));
}

static ALWAYS_INLINE char *put_comma(char *out, bool json) {
    return put(out, TEXT(", ")) - json;
}

/* What parts a key or an item from the one before. */
static ALWAYS_INLINE char *put_separator(Writer *writer, char *out) {
    if (writer->first) {
        writer->first = false;
        return out;
    }
    if (writer->flow_depth)
        return put_comma(out, writer->json);
    size_t indent = 2 * writer->depth;
    *out++ = '\n';
    memset(out, ' ', INDENT_SIZE);
    return out + indent;
}

void writer_open_document(Writer *writer) {
    append(writer, writer->json ? TEXT("{") : TEXT("---\n"));
    writer->first = true;
    writer->depth = 0;
    writer->flow_depth = writer->json;
}

void writer_close_document(Writer *writer) {
    append(writer, writer->json ? TEXT("}\n") : TEXT("\n...\n"));
}

void writer_open_row(Writer *writer, const Unit *unit) {
    writer->json = true;
    writer_open_document(writer);
    writer_key(writer, TEXT("file"));
    writer_text(writer, text_from_string(unit->file));
}

void writer_close_row(Writer *writer) {
    writer_close_document(writer);
}

static ALWAYS_INLINE bool opens_block(const Writer *writer, Layout layout) {
    return layout == LAYOUT_BLOCK && !writer->flow_depth && writer->depth < BLOCK_DEPTH_LIMIT;
}

static ALWAYS_INLINE void open_flow(Writer *writer, Text bracket) {
    append(writer, bracket);
    writer->flow_depth++;
    writer->first = true;
}

static ALWAYS_INLINE void close_flow(Writer *writer, Text bracket) {
    append(writer, bracket);
    writer->flow_depth--;
    writer->first = false;
}

ALWAYS_INLINE void writer_open_mapping(Writer *writer, Layout layout) {
    if (!opens_block(writer, layout)) {
        open_flow(writer, TEXT("{"));
        return;
    }
    /* After a dash the first key stays on the line; after a key, the space is taken back. */
    writer->first = writer->out.bytes[writer->out.length - 2] == '-';
    writer->out.length -= !writer->first;
    writer->depth++;
}

ALWAYS_INLINE void writer_key(Writer *writer, Text key) {
    char *out = put_separator(writer, reserve(writer, INDENT_SIZE + key.length));
    if (writer->json)
        commit(writer, put(put(put(out, TEXT("\"")), key), TEXT("\":")));
    else
        commit(writer, put(put(out, key), TEXT(": ")));
}

ALWAYS_INLINE void writer_close_mapping(Writer *writer) {
    if (writer->flow_depth)
        close_flow(writer, TEXT("}"));
    else
        writer->depth--;
}

ALWAYS_INLINE void writer_open_list(Writer *writer, Layout layout) {
    if (opens_block(writer, layout))
        writer->out.length--;
    else
        open_flow(writer, TEXT("["));
}

ALWAYS_INLINE void writer_item(Writer *writer) {
    char *out = put_separator(writer, reserve(writer, INDENT_SIZE));
    commit(writer, writer->flow_depth ? out : put(out, TEXT("- ")));
}

ALWAYS_INLINE void writer_close_list(Writer *writer) {
    if (writer->flow_depth)
        close_flow(writer, TEXT("]"));
    else if (writer->out.bytes[writer->out.length - 1] == ':')
        append(writer, TEXT(" []"));
}

void writer_null(Writer *writer) {
    append(writer, TEXT("null"));
}

void writer_boolean(Writer *writer, bool truth) {
    append(writer, truth ? TEXT("true") : TEXT("false"));
}

void writer_integer(Writer *writer, int64_t value) {
    buffer_append_integer(&writer->out, value);
}

ALWAYS_INLINE void writer_word(Writer *writer, Text word) {
    char *out = reserve(writer, word.length);
    if (writer->json)
        commit(writer, put(put(put(out, TEXT("\"")), word), TEXT("\"")));
    else
        commit(writer, put(out, word));
}

/* Appends the character at `at`, which is not plain ASCII, and returns where the next one starts. */
static NEVER_INLINE const char *append_special(Writer *writer, const char *at, const char *end) {
    for (size_t i = 0; i < sizeof ESCAPE_BYTES - 1; i++)
        if (*at == ESCAPE_BYTES[i]) {
            append(writer, (Text){(char[]){'\\', ESCAPE_LETTERS[i]}, 2});
            return at + 1;
        }
    ucs4_t point;
    at += u8_mbtouc(&point, (const uint8_t *)at, end - at);
    if (layout_needs_number(point))
        buffer_printf(&writer->out, "\\u%04x", point);
    else
        utf8_append(&writer->out, point);
    return at;
}

void writer_text(Writer *writer, Text text) {
    const char *at = text.bytes, *end = at + text.length;
    char *out = put(reserve(writer, text.length), TEXT("\""));
    for (;;) {
        for (unsigned plain = SIMD_SIZE; plain == SIMD_SIZE && end - at >= SIMD_SIZE;) {
            plain = layout_plain_prefix(simd_load(at));
            memcpy(out, at, SIMD_SIZE);
            at += plain;
            out += plain;
        }
        while (at < end && layout_is_plain(*at))
            *out++ = *at++;
        if (at == end)
            break;
        commit(writer, out);
        at = append_special(writer, at, end);
        out = reserve(writer, end - at);
    }
    commit(writer, put(out, TEXT("\"")));
}

static ALWAYS_INLINE char *put_position(char *out, int32_t position) {
    return position == NO_POSITION ? put(out, TEXT("null")) : text_put_integer(out, position);
}

void writer_span(Writer *writer, Span at) {
    if (at.line == NO_POSITION) {
        writer_null(writer);
        return;
    }
    bool json = writer->json;
    char *out = put(reserve(writer, 4 * INTEGER_TEXT_SIZE), TEXT("["));
    out = put_comma(put_position(out, at.line), json);
    out = put_comma(put_position(out, at.column), json);
    out = put_comma(put_position(out, at.end_line), json);
    commit(writer, put(put_position(out, at.end_column), TEXT("]")));
}
