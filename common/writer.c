/* The layout needs no stack: a block mapping's keys and its lists' dashes are indented by twice its depth,
 * and nothing inside a flow collection is indented. JSON is flow style throughout.
 *
 * The small functions are inlined into the encoders at link time, where a literal key becomes a store. Any
 * byte written might alias the writer, so each function reads its state first and updates it last: the
 * compiler can then hand the state from one call to the next in registers. */
#include "common/writer.h"

#include "common/layout.h"
#include "common/unicode.h"

#include <unistr.h>

/* Enough for the deepest indentation, any punctuation, four numbers, and what text_put touches. */
enum { SLACK = 128 };

/* Room at the end of the output. */
typedef struct {
    char *start, *at;
    size_t start_offset;
} Pen;

static ALWAYS_INLINE Pen take_pen(Writer *writer, size_t text_size) {
    Buffer *out = &writer->out;
    if (UNLIKELY(out->length + text_size + SLACK > out->capacity))
        buffer_grow(out, text_size + SLACK);
    return (Pen){out->bytes + out->length, out->bytes + out->length, out->length};
}

static ALWAYS_INLINE void return_pen(Writer *writer, Pen pen) {
    writer->out.length = pen.start_offset + (pen.at - pen.start);
}

static ALWAYS_INLINE void put(Pen *pen, Text text) {
    pen->at = text_put(pen->at, text);
}

static ALWAYS_INLINE void put_comma(Pen *pen, bool json) {
    put(pen, TEXT(", "));
    pen->at -= json;
}

static ALWAYS_INLINE void put_line_break(Pen *pen, uint32_t depth) {
    enum { USUAL_INDENT = BLOCK_DEPTH_LIMIT };
    put(pen, TEXT("\n"));
    memset(pen->at, ' ', USUAL_INDENT);
    if (UNLIKELY(2 * depth > USUAL_INDENT))
        memset(pen->at + USUAL_INDENT, ' ', 2 * BLOCK_DEPTH_LIMIT - USUAL_INDENT);
    pen->at += 2 * depth;
}

static ALWAYS_INLINE void append(Writer *writer, Text text) {
    Pen pen = take_pen(writer, text.length);
    put(&pen, text);
    return_pen(writer, pen);
}

void writer_open_document(Writer *writer) {
    buffer_append_string(&writer->out, writer->json ? "{" : "---\n");
    writer->first = true;
    writer->depth = 0;
    writer->flow_depth = writer->json;
}

void writer_close_document(Writer *writer) {
    buffer_append_string(&writer->out, writer->json ? "}\n" : "\n...\n");
}

void writer_open_row(Writer *writer, const Unit *unit) {
    writer->json = true;
    writer->first = false;
    writer->flow_depth = 1;
    append(writer, TEXT("{\"file\":"));
    writer_text(writer, text_from_string(unit->file));
}

void writer_close_row(Writer *writer) {
    append(writer, TEXT("}\n"));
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
    bool first = writer->first;
    Pen pen = take_pen(writer, key.length);
    if (writer->json) {
        if (first)
            put(&pen, TEXT("\""));
        else
            put(&pen, TEXT(",\""));
        put(&pen, key);
        put(&pen, TEXT("\":"));
    } else {
        if (!first && writer->flow_depth)
            put(&pen, TEXT(", "));
        else if (!first)
            put_line_break(&pen, writer->depth);
        put(&pen, key);
        put(&pen, TEXT(": "));
    }
    return_pen(writer, pen);
    writer->first = false;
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
    Pen pen = take_pen(writer, 0);
    if (!writer->flow_depth) {
        put_line_break(&pen, writer->depth);
        put(&pen, TEXT("- "));
    } else if (!writer->first) {
        put_comma(&pen, writer->json);
    }
    return_pen(writer, pen);
    writer->first = false;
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
    if (truth)
        append(writer, TEXT("true"));
    else
        append(writer, TEXT("false"));
}

ALWAYS_INLINE void writer_integer(Writer *writer, int64_t value) {
    Pen pen = take_pen(writer, 0);
    pen.at = text_put_integer(pen.at, value);
    return_pen(writer, pen);
}

static ALWAYS_INLINE void append_quoted(Writer *writer, Text text) {
    Pen pen = take_pen(writer, text.length);
    put(&pen, TEXT("\""));
    put(&pen, text);
    put(&pen, TEXT("\""));
    return_pen(writer, pen);
}

ALWAYS_INLINE void writer_word(Writer *writer, Text word) {
    if (writer->json)
        append_quoted(writer, word);
    else
        append(writer, word);
}

/* Appends the first character of `text`, which is not plain ASCII, and returns its length. */
static size_t append_special(Writer *writer, Text text) {
    for (size_t i = 0; i < sizeof ESCAPE_BYTES - 1; i++)
        if (text.bytes[0] == ESCAPE_BYTES[i]) {
            append(writer, (Text){(char[]){'\\', ESCAPE_LETTERS[i]}, 2});
            return 1;
        }
    ucs4_t point;
    int length = u8_mbtouc(&point, (const uint8_t *)text.bytes, text.length);
    if (layout_needs_number(point))
        buffer_printf(&writer->out, "\\u%04x", point);
    else
        utf8_append(&writer->out, point);
    return length;
}

static NEVER_INLINE void append_any_text(Writer *writer, Text text) {
    append(writer, TEXT("\""));
    while (text.length) {
        size_t length = MIN(text.length, SIMD_SIZE);
        Simd bytes = simd_load_short(text.bytes, length);
        size_t done = MIN(layout_plain_prefix(bytes), length);
        memcpy(take_pen(writer, 0).at, &bytes, sizeof bytes);
        writer->out.length += done;
        if (done < length)
            done += append_special(writer, (Text){text.bytes + done, text.length - done});
        text = (Text){text.bytes + done, text.length - done};
    }
    append(writer, TEXT("\""));
}

ALWAYS_INLINE void writer_text(Writer *writer, Text text) {
    if (simd_is_short(text.length) &&
        layout_plain_prefix(simd_load_short(text.bytes, text.length)) >= text.length)
        append_quoted(writer, text);
    else if (text_equal(text, TEXT("\n")))
        append_quoted(writer, TEXT("\\n"));
    else
        append_any_text(writer, text);
}

static ALWAYS_INLINE void put_position(Pen *pen, int32_t position) {
    if (LIKELY((uint32_t)position < SMALL_INTEGER_LIMIT) || position != NO_POSITION)
        pen->at = text_put_integer(pen->at, position);
    else
        put(pen, TEXT("null"));
}

ALWAYS_INLINE void writer_span(Writer *writer, Span at) {
    if (UNLIKELY(at.line == NO_POSITION)) {
        writer_null(writer);
        return;
    }
    bool json = writer->json;
    Pen pen = take_pen(writer, 0);
    put(&pen, TEXT("["));
    put_position(&pen, at.line);
    put_comma(&pen, json);
    put_position(&pen, at.column);
    put_comma(&pen, json);
    put_position(&pen, at.end_line);
    put_comma(&pen, json);
    put_position(&pen, at.end_column);
    put(&pen, TEXT("]"));
    return_pen(writer, pen);
}
