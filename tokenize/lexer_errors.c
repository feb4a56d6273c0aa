/* The lexer's errors. CPython reports each in two ways, which differ in columns and sometimes in words: the
 * `tokenize` module's goes to the unit, and compile()'s stays in the list for the parser. */
#include "tokenize/lexer.h"

#include "common/unicode.h"

static int32_t characters_between(const char *start, const char *end) {
    return utf8_count((Text){start, end - start});
}

/* The LF that ends the line at `cursor`. */
static const char *line_end(const char *cursor) {
    return strchrnul(cursor, '\n');
}

static const char *line_start(const Lexer *lexer, const char *cursor) {
    const char *newline = memrchr(lexer->text, '\n', cursor - lexer->text);
    return newline ? newline + 1 : lexer->text;
}

/* compile() has turned each CRLF into LF before it counts. */
static int32_t translated_characters(const char *start, const char *end) {
    int32_t count = characters_between(start, end);
    for (const char *cursor = start; cursor < end; cursor++)
        count -= *cursor == '\r' && cursor + 1 < end;
    return count;
}

static const char *record(Lexer *lexer, TokenFault fault, const char *type, Span at, const char *message,
                          int32_t module_column, const char *module_message) {
    Unit *unit = lexer->unit;
    unit_fail(unit, type, at, "%s", message);
    lexer->list->error = arena_copy(&unit->arena, unit->error, sizeof(Diagnostic));
    lexer->list->fault = fault;
    unit_fail(unit, type, (Span){at.line, module_column, NO_POSITION, NO_POSITION}, "%s", module_message);
    return NULL;
}

const char *lexer_fail(Lexer *lexer, int32_t line, const char *cursor, const char *format, ...) {
    SCOPED_BUFFER(message);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    buffer_append_byte(&message, '\0');

    const char *start = line_start(lexer, cursor - 1);
    int32_t column = translated_characters(start, cursor);
    bool is_open_string = strstr(message.bytes, "triple-quoted string");
    return record(lexer, FAULT_IN_TOKEN, "SyntaxError", (Span){line, column, line, column}, message.bytes,
                  characters_between(start, cursor),
                  is_open_string ? "EOF in multi-line string" : message.bytes);
}

const char *lexer_fail_indentation(Lexer *lexer, IndentationFault fault) {
    static const char *const messages[] = {
        [BAD_DEDENT] = "unindent does not match any outer indentation level",
        [BAD_TABS] = "inconsistent use of tabs and spaces in indentation",
        [TOO_MANY_INDENTS] = "too many levels of indentation",
    };
    const char *end = line_end(lexer->line_start) + 1;
    Span at = {lexer->line, 1, lexer->line, 0};
    if (fault == BAD_DEDENT)
        at = (Span){lexer->line, translated_characters(lexer->line_start, end), lexer->line, -1};
    return record(lexer, FAULT_IN_LAYOUT, fault == BAD_TABS ? "TabError" : "IndentationError", at,
                  messages[fault], characters_between(lexer->module_chunk_start, end), messages[fault]);
}

const char *lexer_fail_continuation(Lexer *lexer, const char *cursor) {
    const char *message = "unexpected character after line continuation character";
    const char *end = line_end(cursor);
    /* compile() counts bytes from the start of the chunk, and then takes them for bytes of this line. */
    bool has_line_end = end < lexer->text + lexer->list->text.length;
    ptrdiff_t bytes = cursor + 1 - lexer->chunk_start,
              length = end - lexer->line_start - (end[-1] == '\r') + has_line_end;
    for (const char *byte = lexer->chunk_start; byte < cursor; byte++)
        bytes -= *byte == '\r';
    int32_t column =
        characters_between(lexer->line_start, lexer->line_start + (bytes < length ? bytes : length));
    column += bytes > length;
    return record(lexer, FAULT_IN_LAYOUT, "SyntaxError", (Span){lexer->line, column, lexer->line, 0}, message,
                  characters_between(lexer->module_chunk_start, end + 1), message);
}

const char *lexer_fail_at_end(Lexer *lexer) {
    if (lexer->stops_at_null) {
        const char *message = "source code cannot contain null bytes";
        return record(lexer, FAULT_IN_TOKEN, "SyntaxError", (Span){lexer->line, 0, lexer->line, 0}, message,
                      0, message);
    }
    if (lexer->is_cut_short)
        return NULL;
    int32_t line = lexer->line - 1;
    const char *last_line = lexer->end > lexer->text ? line_start(lexer, lexer->end - 1) : lexer->end;
    Span at = {line, translated_characters(last_line, lexer->end), line, -1};
    return record(lexer, FAULT_AT_END_OF_FILE, "SyntaxError", at, "unexpected EOF while parsing",
                  lexer->end - lexer->module_chunk_start, "unexpected EOF in multi-line statement");
}
