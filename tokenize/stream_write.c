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

enum { PLACE_WIDTH = 20, FIELD_WIDTH = 15 };

/* Goes on from `end` to the end of a blank field. */
static char *leave_field(char *start, char *end, size_t width) {
    memset(end, ' ', PLACE_WIDTH);
    return MAX(end, start + width);
}

static void write_text_line(Buffer *out, Span at, Text type, Text text) {
    const int32_t numbers[] = {at.line, at.column, at.end_line, at.end_column};
    char *line = buffer_reserve(out, COUNT_OF(numbers) * INTEGER_TEXT_SIZE + type.length + 2 * PLACE_WIDTH),
         *end = line;
#pragma GCC unroll 4
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        end = text_put_integer(end, numbers[i]);
        *end++ = ",-,:"[i];
    }
    end = leave_field(line, end, PLACE_WIDTH);
    out->length += leave_field(end, text_put(end, type), FIELD_WIDTH) - line;

    size_t start = out->length;
    repr_str(out, text);
    size_t length = utf8_count((Text){out->bytes + start, out->length - start});
    end = buffer_reserve(out, PLACE_WIDTH);
    out->length += leave_field(end, end, length < FIELD_WIDTH ? FIELD_WIDTH - length : 0) - end;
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
