/* Writes tokens as a stream and in their other views. */
#include "tokenize/stream.h"

#include "common/repr.h"
#include "common/simd.h"
#include "tokenize/columns.h"
#include "tokenize/encoding.h"

const Stage tokenize_stage = {
    .kind = "tokens", .run = tokenize_unit, .read = tokens_read, .write = tokens_write};

/* The gap is part of a text that ends with a NUL. */
static bool is_spaces(Text gap, int32_t count) {
    if (gap.length != (size_t)MAX(count, 0))
        return false;
    if (gap.length >= SIMD_SIZE)
        return strspn(gap.bytes, " ") >= gap.length;
    return simd_first(simd_load_short(gap.bytes, gap.length + 1) != ' ') >= gap.length;
}

static ALWAYS_INLINE void write_type_and_text(Writer *writer, const TokenList *list, const Token *token) {
    writer_key(writer, TEXT("type"));
    writer_word(writer, token_type_name(token->type));
    writer_key(writer, TEXT("text"));
    writer_text(writer, token_text(list, token));
}

void tokens_write(Writer *writer, const Unit *unit) {
    const TokenList *list = unit->tokens;
    writer_key(writer, TEXT("encoding"));
    writer_text(writer, text_from_string(list->encoding));
    writer_key(writer, TEXT("tokens"));
    writer_open_list(writer, LAYOUT_BLOCK);
    Columns columns = columns_start(list);
    Span before = {0};
    uint32_t written = 0;
    FOR_EACH (token, *list) {
        writer_item(writer);
        writer_open_mapping(writer, LAYOUT_FLOW);
        write_type_and_text(writer, list, token);
        writer_key(writer, TEXT("at"));
        writer_span(writer, columns_in_characters(&columns, list, token));
        Text gap = {list->text.bytes + written, token->offset - written};
        if (!is_spaces(gap, token->at.column - (token->at.line == before.end_line ? before.end_column : 0))) {
            writer_key(writer, TEXT("gap"));
            writer_text(writer, gap);
        }
        writer_close_mapping(writer);
        before = token->at;
        written = token->offset + token->length;
    }
    writer_close_list(writer);
    if (!list->count || list->items[list->count - 1].type != TOKEN_ENDMARKER) {
        writer_key(writer, TEXT("rest"));
        writer_text(writer, (Text){list->text.bytes + written, list->text.length - written});
    }
}

bool tokens_view_rows(Unit *unit, Writer *writer) {
    const TokenList *list = unit->tokens;
    Columns columns = columns_start(list);
    FOR_EACH (token, *list) {
        Token recognized = *token;
        if (token->type == TOKEN_NAME)
            token_recognize_keyword(list, &recognized);
        writer_open_row(writer, unit);
        write_type_and_text(writer, list, token);
        writer_position(writer, columns_in_characters(&columns, list, token));
        writer_key(writer, TEXT("keyword"));
        writer_boolean(writer, recognized.type >= TOKEN_FIRST_KEYWORD);
        writer_close_row(writer);
    }
    return true;
}

bool tokens_view_source(Unit *unit, Writer *writer) {
    return encoding_encode(unit, unit->tokens, &writer->out);
}

/* Pads what has been written since `start` to `width` characters. */
static void pad(Buffer *out, size_t start, size_t width) {
    size_t length = utf8_count((Text){out->bytes + start, out->length - start});
    if (length < width)
        buffer_append_repeated(out, ' ', width - length);
}

static void write_text_line(Buffer *out, Span at, Text type, Text text) {
    size_t start = out->length;
    const int32_t numbers[] = {at.line, at.column, at.end_line, at.end_column};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_append_integer(out, numbers[i]);
        buffer_append_byte(out, ",-,:"[i]);
    }
    pad(out, start, 20);
    start = out->length;
    buffer_append(out, type);
    pad(out, start, 15);
    start = out->length;
    repr_str(out, text);
    pad(out, start, 15);
    buffer_append_byte(out, '\n');
}

static bool write_text(const Unit *unit, Buffer *out, bool exact) {
    const TokenList *list = unit->tokens;
    /* Python reads standard input as text, which has no encoding to show. */
    if (strcmp(unit->file, "<stdin>") != 0)
        write_text_line(out, (Span){0}, TEXT("ENCODING"),
                        strcmp(list->encoding, "utf-8-sig") ? text_from_string(list->encoding)
                                                            : TEXT("utf-8"));
    Columns columns = columns_start(list);
    FOR_EACH (token, *list) {
        TokenType type = !exact && token_type_spelling(token->type).length ? TOKEN_OP : token->type;
        write_text_line(out, columns_in_characters(&columns, list, token), token_type_name(type),
                        token_text(list, token));
    }
    return true;
}

bool tokens_view_text(Unit *unit, Writer *writer) {
    return write_text(unit, &writer->out, false);
}

bool tokens_view_exact_text(Unit *unit, Writer *writer) {
    return write_text(unit, &writer->out, true);
}
