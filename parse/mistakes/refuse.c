/* Ends the parse with an error. This is where a place in the tree becomes SyntaxError's numbers, and where an
 * error of the tokenizer is weighed against the parser's. */
#include "parse/mistakes/mistake.h"

#include "common/unicode.h"

void mistake_check(Parser *parser, const Token *start, Check *check) {
    const Token *mark = parser->token;
    retreat(parser, start);
    check(parser);
    retreat(parser, mark);
}

static _Noreturn void escape_with(Parser *parser, const Diagnostic *error) {
    parser->unit->error = error;
    longjmp(parser->escape, 1);
}

/* CPython stops as soon as its parser asks for a token that cannot be made. */
static void yield_to_bad_token(Parser *parser) {
    if (last_looked_at(parser)->type == TOKEN_ERRORTOKEN)
        escape_with(parser, parser->tokens->list.error);
}

/* Whether CPython's copy of a line has a line end. It reads a file's line again. Of a string it has the line
 * that it is tokenizing, with the end that mode exec adds, and earlier lines without theirs. */
static bool keeps_line_end(const Parser *parser, int32_t line, Text text) {
    const Unit *unit = parser->unit;
    bool has_end = text.bytes[text.length], is_exec = unit->options.mode == MODE_EXEC;
    if (is_exec && !unit->options.source_is_decoded && unit->file && unit->file[0] != '<')
        return has_end;
    return (has_end || is_exec) && last_looked_at(parser)->at.end_line <= line;
}

/* CPython counts both ends' characters on the first line, and goes no further than one past its end. */
static int32_t character_offset(const Parser *parser, int32_t line, int32_t byte_offset) {
    const TokenList *list = parser->unit->tokens;
    Text text = tokens_line(list, line);
    int32_t limit = text.length + keeps_line_end(parser, line, text) + 1;
    return byte_offset <= 0 ? byte_offset : tokens_character_column(list, line, MIN(byte_offset, limit));
}

/* `at` has columns that count bytes from 1. */
static void record(Parser *parser, const char *type, Span at, const char *format, va_list arguments) {
    SCOPED_BUFFER(message);
    buffer_vprintf(&message, format, arguments);
    at.column = character_offset(parser, at.line, at.column);
    at.end_column = character_offset(parser, at.line, at.end_column);
    unit_fail(parser->unit, type, at, "%.*s", (int)message.length, message.bytes);
}

static _Noreturn void escape(Parser *parser) {
    yield_to_bad_token(parser);
    const Diagnostic *later = tokens_later_error(parser->tokens, last_looked_at(parser));
    escape_with(parser, later ? later : parser->unit->error);
}

/* The byte column at which CPython's tokenizer stands after making the token. */
static int32_t column_after(const Parser *parser, const Token *token) {
    if (token->at.end_column >= 0 && !is_implied_newline(parser, token))
        return token->at.end_column;
    const TokenList *list = parser->unit->tokens;
    Text line = tokens_line(list, token->at.line);
    if (token->offset == list->text.length)
        return line.length +
               (line.bytes[line.length] || (list->text.length && parser->unit->options.mode == MODE_EXEC));
    return list->text.bytes + token->offset + token->length - line.bytes;
}

static Span counted_from_one(Span at) {
    return (Span){at.line, at.column + 1, at.end_line, at.end_column + 1};
}

static Span place_of_token(const Parser *parser, const Token *token) {
    if (token->at.column >= 0 && !is_implied_newline(parser, token))
        return counted_from_one(token->at);
    return (Span){token->at.line, column_after(parser, token), token->at.end_line, -1};
}

/* The body of a variadic refusal. */
#define RECORD(type, at)                                                                                     \
    do {                                                                                                     \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        record(parser, (type), (at), format, arguments);                                                     \
        va_end(arguments);                                                                                   \
    } while (0)

void refuse(Parser *parser, Span at, const char *format, ...) {
    RECORD("SyntaxError", counted_from_one(at));
    escape(parser);
}

void refuse_here(Parser *parser, const char *format, ...) {
    RECORD("SyntaxError", place_of_token(parser, last_looked_at(parser)));
    escape(parser);
}

void refuse_next(Parser *parser, const char *format, ...) {
    RECORD("SyntaxError", place_of_token(parser, parser->token));
    escape(parser);
}

void refuse_indentation(Parser *parser, const char *format, ...) {
    RECORD("IndentationError", place_of_token(parser, last_looked_at(parser)));
    escape(parser);
}

void refuse_onward(Parser *parser, Span from, const char *format, ...) {
    const Token *last = last_looked_at(parser);
    RECORD("SyntaxError",
           ((Span){from.line, from.column + 1, last->at.end_line, column_after(parser, last)}));
    escape(parser);
}

void refuse_without_place(Parser *parser, const char *message) {
    unit_fail(parser->unit, "SyntaxError", NO_SPAN, "%s", message);
    escape_with(parser, parser->unit->error);
}

void refuse_finally(Parser *parser, const char *type, const char *format, ...) {
    RECORD(type, place_of_token(parser, last_looked_at(parser)));
    escape_with(parser, parser->unit->error);
}

void refuse_unexplained(Parser *parser, const Token *furthest) {
    yield_to_bad_token(parser);
    if (furthest->type == TOKEN_INDENT || furthest->type == TOKEN_DEDENT)
        refuse_finally(parser, "IndentationError", "unexpected %s",
                       furthest->type == TOKEN_INDENT ? "indent" : "unindent");
    Span at = furthest->at;
    if (is_implied_newline(parser, furthest))
        at.column = at.end_column = -1;
    refuse(parser, at, "invalid syntax");
}
