/* String literals, and the literal parts of f-strings and t-strings, which are both called templates here.
 * The expressions inside a template are read by the main loop. */
#include "tokenize/lexer.h"

static bool has_letter(Text prefix, char letter) {
    return prefix.length &&
           ((prefix.bytes[0] | 0x20) == letter || (prefix.bytes[prefix.length - 1] | 0x20) == letter);
}

bool lexer_is_string_prefix(const Lexer *lexer, Text name) {
    bool has_kind = has_letter(name, 'b') || has_letter(name, 'f') ||
                    (lexer->has_template_strings && has_letter(name, 't'));
    if (name.length == 1)
        return has_kind || has_letter(name, 'r') || has_letter(name, 'u');
    return name.length == 2 && has_kind && has_letter(name, 'r');
}

static Quote opening_quote(const char *cursor) {
    return (Quote){*cursor, cursor[1] == *cursor && cursor[2] == *cursor ? 3 : 1};
}

static bool is_closing_quote(const char *cursor, Quote quote) {
    return *cursor == quote.quote &&
           (quote.size == 1 || (cursor[1] == quote.quote && cursor[2] == quote.quote));
}

/* Where a token that may span lines starts. */
typedef struct {
    const char *cursor;
    int32_t line, column;
} Mark;

static Mark mark_at(const Lexer *lexer, const char *cursor) {
    return (Mark){cursor, lexer->line, cursor - lexer->line_start};
}

static const char *add_from_mark(Lexer *lexer, TokenType type, Mark start, const char *end) {
    Token *token = lexer_add(lexer, type, start.cursor, end);
    token->at.line = start.line;
    token->at.column = start.column;
    return end;
}

/* Steps over one byte of a string, which may end a line. */
static const char *skip_byte(Lexer *lexer, const char *cursor) {
    if (*cursor++ == '\n')
        lexer_next_line(lexer, cursor);
    return cursor;
}

/* `cursor` is at a backslash. */
static const char *skip_escape(Lexer *lexer, const char *cursor) {
    return skip_byte(lexer, cursor + 1 + (cursor[1] == '\r'));
}

static bool cuts_string_short(const char *cursor, Quote quote) {
    return !*cursor || (*cursor == '\n' && quote.size == 1);
}

/* `kind` is "", "f-" or "t-". */
static const char *fail_unterminated(Lexer *lexer, Mark start, const char *cursor, Quote quote,
                                     const char *kind, const char *hint) {
    if (!*cursor && lexer->is_cut_short)
        return lexer_fail_at_end(lexer);
    return lexer_fail(lexer, start.line, start.cursor + 1,
                      "unterminated %s%sstring literal (detected at line %d)%s",
                      quote.size == 3 ? "triple-quoted " : "", kind, lexer->line - !*cursor, hint);
}

static const char *fail_plain_string(Lexer *lexer, Mark start, const char *cursor, Quote quote,
                                     bool has_escaped_quote) {
    const Template *template = lexer->template;
    if (template && template->quote.quote == quote.quote && template->quote.size == quote.size &&
        (*cursor || !lexer->is_cut_short))
        return lexer_fail(lexer, start.line, start.cursor + 1, "%c-string: expecting '}'", template->letter);
    bool hints = has_escaped_quote && quote.size == 1;
    return fail_unterminated(lexer, start, cursor, quote, "",
                             hints ? "; perhaps you escaped the end quote?" : "");
}

static const char *lex_plain_string(Lexer *lexer, Mark start, const char *cursor, Quote quote) {
    bool has_escaped_quote = false;
    for (;;) {
        for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; cursor += run) {
            Simd bytes = lexer_load(lexer, cursor);
            run =
                simd_first((bytes == (int8_t)quote.quote) | (bytes == '\\') | (bytes == '\n') | (bytes == 0));
        }
        if (is_closing_quote(cursor, quote))
            return add_from_mark(lexer, TOKEN_STRING, start, cursor + quote.size);
        if (cuts_string_short(cursor, quote))
            return fail_plain_string(lexer, start, cursor, quote, has_escaped_quote);
        if (*cursor == '\\') {
            has_escaped_quote |= cursor[1] == quote.quote;
            cursor = skip_escape(lexer, cursor);
        } else {
            cursor = skip_byte(lexer, cursor);
        }
    }
}

const char *lex_string_opening(Lexer *lexer, const char *start, const char *cursor) {
    Text prefix = {start, cursor - start};
    Quote quote = opening_quote(cursor);
    cursor += quote.size;
    char letter = has_letter(prefix, 'f') ? 'f' : has_letter(prefix, 't') ? 't' : 0;
    if (!letter)
        return lex_plain_string(lexer, mark_at(lexer, start), cursor, quote);

    Template *template = lexer->template ? lexer->template + 1 : lexer->templates;
    if (template == lexer->templates + MAX_TEMPLATES - 1)
        return lexer_fail(lexer, lexer->line, cursor, "too many nested f-strings");
    *template = (Template){letter, quote, has_letter(prefix, 'r'), .line = lexer->line, .start = start};
    lexer->template = template;
    lexer_add(lexer, letter == 'f' ? TOKEN_FSTRING_START : TOKEN_TSTRING_START, start, cursor);
    return cursor;
}

const char *lex_string(Lexer *lexer, const char *start, const char *cursor) {
    const Template *outer = lexer->template;
    cursor = lex_string_opening(lexer, start, cursor);
    return lexer->template == outer ? cursor : lex_template_text(lexer, cursor);
}

static const char *fail_template(Lexer *lexer, const char *cursor) {
    const Template *template = lexer->template;
    if (*cursor && template->in_format_spec)
        return lexer_fail(
            lexer, lexer->line, cursor + 1,
            "%c-string: newlines are not allowed in format specifiers for single quoted %c-strings",
            template->letter, template->letter);
    Mark start = {.cursor = template->start, .line = template->line};
    return fail_unterminated(lexer, start, cursor, template->quote, template->letter == 'f' ? "f-" : "t-",
                             "");
}

/* Finds the brace or closing quote that ends a run of text. The `}` of `\N{name}` ends one too, and is part
 * of it. */
static const char *skip_template_run(Lexer *lexer, const char *cursor, bool *ends_with_name) {
    const Template *template = lexer->template;
    bool in_name = false;
    while (*cursor != '{' && *cursor != '}' && !is_closing_quote(cursor, template->quote)) {
        if (cuts_string_short(cursor, template->quote))
            return fail_template(lexer, cursor);
        if (*cursor != '\\' || cursor[1] == '{' || cursor[1] == '}') {
            cursor = skip_byte(lexer, cursor);
        } else if (!template->is_raw && cursor[1] == 'N' && cursor[2] == '{') {
            in_name = true;
            cursor += 3;
        } else {
            cursor = skip_escape(lexer, cursor);
        }
    }
    *ends_with_name = in_name && *cursor == '}';
    return cursor;
}

static bool is_doubled_brace(const Template *template, const char *cursor) {
    if (*cursor == '{')
        return cursor[1] == '{' && !template->in_format_spec;
    return *cursor == '}' && cursor[1] == '}' && !template->fields;
}

static const char *close_template(Lexer *lexer, const char *cursor) {
    Template *template = lexer->template;
    const char *end = cursor + template->quote.size;
    lexer_add(lexer, template->letter == 'f' ? TOKEN_FSTRING_END : TOKEN_TSTRING_END, cursor, end);
    lexer->template = template == lexer->templates ? NULL : template - 1;
    return end;
}

const char *lex_template_text(Lexer *lexer, const char *cursor) {
    Template *template = lexer->template;
    TokenType middle = template->letter == 'f' ? TOKEN_FSTRING_MIDDLE : TOKEN_TSTRING_MIDDLE;
    for (;;) {
        Mark start = mark_at(lexer, cursor);
        bool ends_with_name = false;
        if (!(cursor = skip_template_run(lexer, cursor, &ends_with_name)))
            return NULL;
        if (ends_with_name || is_doubled_brace(template, cursor)) {
            cursor = add_from_mark(lexer, middle, start, cursor + 1) + !ends_with_name;
            continue;
        }
        if (*cursor == '{' && ++template->fields > MAX_FIELD_NESTING)
            return lexer_fail(lexer, lexer->line, cursor, "%c-string: expressions nested too deeply",
                              template->letter);
        /* There is text before `}` and `{{` even if it is empty: f"{x:}". */
        if (cursor > start.cursor || *cursor == '}' || (*cursor == '{' && cursor[1] == '{'))
            add_from_mark(lexer, middle, start, cursor);
        if (*cursor != '{' && *cursor != '}')
            return close_template(lexer, cursor);
        template->in_format_spec = false;
        return cursor;
    }
}
