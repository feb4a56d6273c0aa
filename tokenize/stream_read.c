/* Reads a `tokens` stream, and rebuilds the source that its tokens point into.
 *
 * The stream may have been edited. Each token's text is held to its type, since the parser trusts both, and
 * where positions are missing or stale the source gets the spaces that keep the tokens apart. */
#include "tokenize/stream.h"

#include "common/repr.h"
#include "tokenize/columns.h"
#include "tokenize/lexer.h"

/* A column can ask for any number of spaces in a few bytes. */
enum { MAX_IMPLIED_SPACES = 128 << 20, MAX_POSITION = 1 << 29, FIRST_TEXT_SIZE = 16 << 10 };

static const Text type_names[] = {
#define TOKEN(name, spelling)                                                                                \
    {#name, TOKEN_##name == TOKEN_TYPE_COMMENT || TOKEN_##name == TOKEN_ERRORTOKEN ? 0 : sizeof #name - 1},
    TOKEN_TYPES(TOKEN)
#undef TOKEN
};
static const Vocabulary token_types = VOCABULARY(type_names, "a token type");

typedef struct {
    Reader *reader;
    Unit *unit;
    TokenList *list;
    LIST(char) text;
    size_t implied_spaces;
    LIST(Text) indents;

    Token previous;         /* its columns are in characters */
    bool previous_is_exact; /* its position was stated and fits its text */
    Span stated;            /* the last position that was stated */
    bool is_out_of_order;   /* some token was placed before the end of the last, so none is trusted */
} Builder;

static NEVER_INLINE void grow_text(Builder *builder, size_t needed) {
    if (needed > MAX_SOURCE_SIZE)
        reader_fail(builder->reader, "the source is larger than %d MiB", MAX_SOURCE_SIZE >> 20);
    builder->text.capacity = MAX(2 * needed, FIRST_TEXT_SIZE);
    char *bytes = arena_allocate(&builder->unit->arena, builder->text.capacity);
    builder->text.items = memcpy(bytes, builder->text.items, builder->text.count);
}

static ALWAYS_INLINE char *extend_text(Builder *builder, size_t length) {
    size_t needed = builder->text.count + length + SIMD_SIZE; /* for whole vectors */
    if (UNLIKELY(needed > builder->text.capacity))
        grow_text(builder, needed);
    builder->text.count += length;
    return builder->text.items + builder->text.count - length;
}

static ALWAYS_INLINE void append_text(Builder *builder, Text text) {
    text_put(extend_text(builder, text.length), text);
}

static void append_spaces(Builder *builder, size_t count) {
    if ((builder->implied_spaces += count) > MAX_IMPLIED_SPACES)
        reader_fail(builder->reader, "the columns imply more than %d MiB of spaces",
                    MAX_IMPLIED_SPACES >> 20);
    char *spaces = memset(extend_text(builder, count), ' ', SIMD_SIZE);
    if (count > SIMD_SIZE)
        memset(spaces, ' ', count);
}

static Text current_indent(const Builder *builder) {
    return builder->indents.count ? builder->indents.items[builder->indents.count - 1] : TEXT("");
}

static Text default_text(Builder *builder, TokenType type) {
    if (type == TOKEN_NEWLINE || type == TOKEN_NL)
        return TEXT("\n");
    if (type != TOKEN_INDENT)
        return token_type_spelling(type);
    size_t length = 4 * MIN(builder->indents.count + 1, MAX_INDENTS);
    return (Text){memset(arena_allocate(&builder->unit->arena, length), ' ', length), length};
}

static bool ends_line(TokenType type) {
    return type == TOKEN_NEWLINE || type == TOKEN_NL;
}

static bool is_layout(TokenType type) {
    return ends_line(type) || type == TOKEN_INDENT || type == TOKEN_DEDENT || type == TOKEN_ENDMARKER;
}

/* Whether the two tokens could read as something else if they touched. */
static bool would_fuse(const Builder *builder, TokenType type, Text text) {
    TokenType before = builder->previous.type;
    if (!builder->previous.length || !text.length || is_layout(before) || is_layout(type))
        return false;
    char last = builder->text.items[builder->text.count - 1], first = text.bytes[0];
    bool starts_string = type == TOKEN_STRING || type == TOKEN_FSTRING_START || type == TOKEN_TSTRING_START;
    if (before == TOKEN_NAME || before == TOKEN_NUMBER)
        return starts_string || type == TOKEN_NAME || type == TOKEN_NUMBER ||
               (before == TOKEN_NUMBER && first == '.');
    if (!token_type_spelling(before).length)
        return starts_string &&
               (before == TOKEN_STRING || before == TOKEN_FSTRING_END || before == TOKEN_TSTRING_END);
    if (before == TOKEN_LBRACE) /* f"{ {1} }" */
        return type == TOKEN_LBRACE;
    if (last == '.')
        return type == TOKEN_NUMBER || first == '.';
    return token_type_spelling(type).length && strchr("=*/<>", first) && !strchr("()[]{},", last);
}

/* In `x!r` and `a <> b` a space would be a mistake. */
static bool must_touch(TokenType before, TokenType type) {
    return before == TOKEN_EXCLAMATION || (before == TOKEN_LESS && type == TOKEN_GREATER);
}

static void append_implied_gap(Builder *builder, const Token *token, Text text, bool is_exact) {
    int32_t spaces = 0;
    TokenType before = builder->previous.type;
    if (token->at.line != NO_POSITION) {
        spaces =
            token->at.column - (token->at.line == builder->stated.end_line ? builder->stated.end_column : 0);
        builder->is_out_of_order |= (spaces < 0) | (token->at.line < builder->stated.end_line);
    } else if ((ends_line(before) || before == TOKEN_DEDENT) && !is_layout(token->type)) {
        append_text(builder, current_indent(builder));
    }
    if (UNLIKELY(!is_exact | !builder->previous_is_exact | builder->is_out_of_order))
        spaces = must_touch(before, token->type) ? 0
                 : spaces > 0                    ? spaces
                                                 : would_fuse(builder, token->type, text);
    append_spaces(builder, spaces);
}

/* Moves a position over some text. */
static void advance(int32_t *line, int32_t *column, const char *cursor, const char *end) {
    for (; cursor < end; cursor++) {
        *line += *cursor == '\n';
        *column = *cursor == '\n' ? 0 : *column + !utf8_is_continuation(*cursor);
    }
}

static Span following_span(const Builder *builder, const Token *token) {
    const Token *previous = &builder->previous;
    const char *start = builder->text.items + token->offset;
    Span at = {.line = previous->at.end_line, .column = previous->at.end_column};
    if (ends_line(previous->type))
        at = (Span){.line = at.line + 1};
    advance(&at.line, &at.column, builder->text.items + previous->offset + previous->length, start);
    at.end_line = at.line;
    at.end_column = at.column;
    if (ends_line(token->type))
        at.end_column += MAX(token->length, 1);
    else
        advance(&at.end_line, &at.end_column, start, start + token->length);
    return at;
}

/* A position with a part that is null or out of range is no position. */
static Span read_position(Reader *reader) {
    Span at = reader_span(reader);
    return (uint32_t)(at.line | at.column | at.end_line | at.end_column) < MAX_POSITION ? at : NO_SPAN;
}

static _Noreturn COLD void refuse_text(Reader *reader, TokenType type, Text text) {
    enum { SHOWN_CHARACTERS = 40 };
    Buffer shown = {0};
    repr_str(&shown, (Text){text.bytes, utf8_offset(text, SHOWN_CHARACTERS)});
    Text quoted = arena_copy_text(&reader_unit(reader)->arena, buffer_text(&shown));
    buffer_free(&shown);
    reader_fail(reader, "the text %s is not one %s token", quoted.bytes, type_names[type].bytes);
}

static void read_token(Builder *builder) {
    Reader *reader = builder->reader;
    reader_open_mapping(reader);
    reader_need(reader, TEXT("type"));
    Token token = {.type = reader_word(reader, &token_types)};
    Text text = reader_has(reader, TEXT("text")) ? reader_text(reader) : default_text(builder, token.type);
    token.at = reader_has(reader, TEXT("at")) ? read_position(reader) : NO_SPAN;
    bool is_placed = token.at.line != NO_POSITION;
    bool is_exact = is_placed && (token.at.end_line > token.at.line ||
                                  token.at.end_column - token.at.column == (int32_t)text.length ||
                                  token.at.end_column - token.at.column == (int32_t)utf8_count(text));
    if (reader_given(reader, TEXT("gap")))
        append_text(builder, reader_text(reader));
    else
        append_implied_gap(builder, &token, text, is_exact);
    token.offset = builder->text.count;
    token.length = text.length;
    append_text(builder, text);
    if (UNLIKELY(!lexer_confirm_token(builder->unit, &token, text)))
        refuse_text(reader, token.type, text);
    if (UNLIKELY(builder->list->count && builder->previous.type == TOKEN_ENDMARKER))
        reader_fail(reader, "a token follows ENDMARKER");
    reader_close_mapping(reader);

    if (is_placed)
        builder->stated = token.at;
    else
        token.at = following_span(builder, &token);
    if (token.type == TOKEN_INDENT)
        LIST_PUSH(&builder->unit->arena, &builder->indents, text);
    builder->indents.count -= token.type == TOKEN_DEDENT && builder->indents.count;
    builder->previous = token;
    builder->previous_is_exact = is_exact;
    LIST_PUSH(&builder->unit->arena, builder->list, token);
}

static void convert_columns_to_bytes(TokenList *list) {
    Columns columns = columns_start(list);
    if (!columns.all_ascii)
        FOR_EACH (token, *list)
            token->at = columns_shift(&columns, list->text.bytes, token, 1);
}

void tokens_read(Reader *reader, Unit *unit) {
    TokenList *list = ARENA_NEW(&unit->arena, TokenList, 1);
    Builder builder = {reader, unit, list, .text.items = "", .previous.type = TOKEN_NEWLINE};
    list->encoding = reader_given(reader, TEXT("encoding")) ? reader_name(reader)->bytes : "utf-8";
    reader_need(reader, TEXT("tokens"));
    for (reader_open_list(reader); reader_next_item(reader);)
        read_token(&builder);
    bool is_whole = builder.previous.type == TOKEN_ENDMARKER;
    if (!is_whole && !unit->error)
        reader_fail(reader, "expected the tokens to close with ENDMARKER");
    if (!is_whole && reader_has(reader, TEXT("rest")))
        append_text(&builder, reader_text(reader));
    *extend_text(&builder, 0) = '\0';
    list->text = (Text){builder.text.items, builder.text.count};
    if (is_whole && memchr(list->text.bytes, '\0', list->text.length))
        reader_fail(reader, "source code cannot contain null bytes");
    convert_columns_to_bytes(list);
    unit->tokens = list;
    unit->source = list->text;
}

static bool mentions(const Diagnostic *error, const char *words) {
    return memmem(error->message.bytes, error->message.length, words, strlen(words));
}

/* Without `rest` there is only the tokenize module's account to go by. */
static void translate_error(Unit *unit, TokenList *list) {
    Diagnostic error = *unit->error;
    error.at.end_line = error.at.line;
    error.at.end_column = error.at.column;
    list->fault = mentions(&error, "indentation") || mentions(&error, "continuation") ? FAULT_IN_LAYOUT
                  : mentions(&error, "multi-line statement")                          ? FAULT_AT_END_OF_FILE
                                                                                      : FAULT_IN_TOKEN;
    list->error = arena_copy(&unit->arena, &error, sizeof error);
}

void tokens_recover_error(Unit *unit) {
    TokenList *list = unit->tokens, again = {.text = list->text};
    const Diagnostic *stated = unit->error;
    bool was_reported = unit->error_is_reported;
    bool fails_alike = !lexer_run(unit, &again) && text_equal(unit->error->message, stated->message);
    unit->error = stated;
    unit->error_is_reported = was_reported;
    if (fails_alike) {
        list->error = again.error;
        list->fault = again.fault;
    } else {
        translate_error(unit, list);
    }
}
