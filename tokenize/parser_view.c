/* Turns the `tokenize` module's tokens into those of CPython's parser, and refuses what only the latter
 * refuses. It reads tokens and not source, so an edited stream is held to the same rules as a file. */
#include "tokenize/lexer.h"

#include "common/unicode.h"
#include "tokenize/stream.h"

#include <ctype.h>

typedef struct {
    const Token *token;
    bool opens_field; /* of a template */
} Bracket;

typedef struct {
    Unit *unit;
    const TokenList *source;
    ParserTokens *view;
    int32_t level;
    Bracket brackets[MAX_BRACKETS];
    int32_t template_count;
    const Token *templates[MAX_TEMPLATES];
    const Token *template_text_follows; /* the last token, if a template's literal text comes after it */
} Filter;

static Text text_of(const Filter *filter, const Token *token) {
    return token_text(filter->source, token);
}

static bool has_next(const Filter *filter, const Token *token) {
    return token + 1 < filter->source->items + filter->source->count;
}

/* The position of an error whose last byte is the token's `length`th. */
static Span error_span(const Filter *filter, const Token *token, int32_t length) {
    int32_t column = tokens_character_column(filter->source, token->at.line, token->at.column + length);
    return (Span){token->at.line, column, token->at.line, column};
}

static COLD PRINTF_LIKE(3) bool refuse(Filter *filter, Span at, const char *format, ...) {
    SCOPED_BUFFER(message);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&message, format, arguments);
    va_end(arguments);
    Arena *arena = &filter->unit->arena;
    Diagnostic error = {
        "SyntaxError", {arena_copy(arena, message.bytes, message.length), message.length}, at};
    filter->view->list.error = arena_copy(arena, &error, sizeof error);
    filter->view->list.fault = FAULT_IN_TOKEN;
    return false;
}

static bool check_identifier(Filter *filter, const Token *token) {
    Text name = text_of(filter, token);
    for (const char *cursor = name.bytes; cursor < name.bytes + name.length;) {
        const char *start = cursor;
        uint32_t point = utf8_decode(&cursor);
        if (unicode_is(point, start == name.bytes ? UNICODE_IDENTIFIER_START : UNICODE_IDENTIFIER_CONTINUE))
            continue;
        Span at = error_span(filter, token, cursor - name.bytes);
        if (!unicode_is(point, UNICODE_PRINTABLE))
            return refuse(filter, at, "invalid non-printable character U+%04X", point);
        return refuse(filter, at, "invalid character '%.*s' (U+%04X)", (int)(cursor - start), start, point);
    }
    return true;
}

/* `1if x else y` is still allowed, with a warning. */
static bool may_touch_number(Text name) {
    static const char *const keywords[] = {"and", "else", "for", "or", "not"};
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        if (text_equal(name, text_from_string(keywords[i])))
            return true;
    return name.length >= 2 && name.bytes[0] == 'i' && strchr("fns", name.bytes[1]);
}

static bool check_leading_zeros(Filter *filter, const Token *token, char next) {
    Text number = text_of(filter, token);
    size_t zeros = 0, digits = 0;
    while (zeros < number.length && (number.bytes[zeros] == '0' || number.bytes[zeros] == '_'))
        zeros++;
    while (digits < number.length &&
           (byte_is(number.bytes[digits], BYTE_DIGIT) || number.bytes[digits] == '_'))
        digits++;
    if (zeros == digits || digits < number.length || (next | 0x20) == 'e')
        return true;
    Span at = error_span(filter, token, 1);
    at.end_column += zeros;
    return refuse(
        filter, at,
        "leading zeros in decimal integer literals are not permitted; use an 0o prefix for octal integers");
}

static bool check_number(Filter *filter, const Token *token) {
    Text number = text_of(filter, token);
    const char *after = number.bytes + number.length;
    if (number.bytes[0] == '0' && !check_leading_zeros(filter, token, *after))
        return false;
    if (LIKELY(!byte_is(*after, BYTE_NAME)) || (uint8_t)*after >= 0x80)
        return true;
    Text name = {after, 0};
    while (byte_is(after[name.length], BYTE_NAME))
        name.length++;
    const char *kind =
        (after[-1] | 0x20) == 'j' ? "imaginary" : lexer_base_name(lexer_number_base(number.bytes));
    if (!may_touch_number(name))
        return refuse(filter, error_span(filter, token, number.length), "invalid %s literal", kind);
    unit_warn(filter->unit, "SyntaxWarning",
              tokens_warning_place(filter->source, token->at.line, token->at.end_column),
              "invalid %s literal", kind);
    return true;
}

static char template_letter(const Filter *filter) {
    return filter->templates[filter->template_count - 1]->type == TOKEN_FSTRING_START ? 'f' : 't';
}

static bool open_bracket(Filter *filter, const Token *token) {
    if (filter->level == MAX_BRACKETS)
        return refuse(filter, error_span(filter, token, 1), "too many nested parentheses");
    bool opens_field = filter->template_text_follows && filter->template_text_follows + 1 == token;
    filter->brackets[filter->level++] = (Bracket){token, opens_field};
    return true;
}

static COLD bool refuse_closing_bracket(Filter *filter, const Token *token) {
    Span at = error_span(filter, token, 1);
    char closing = *text_of(filter, token).bytes;
    if (!filter->level)
        return refuse(filter, at, "unmatched '%c'", closing);
    Bracket bracket = filter->brackets[--filter->level];
    char opening = *text_of(filter, bracket.token).bytes;
    if (bracket.opens_field && filter->template_count)
        return refuse(filter, at, "%c-string: unmatched '%c'", template_letter(filter), closing);
    if (bracket.token->at.line == token->at.line)
        return refuse(filter, at, "closing parenthesis '%c' does not match opening parenthesis '%c'", closing,
                      opening);
    return refuse(filter, at, "closing parenthesis '%c' does not match opening parenthesis '%c' on line %d",
                  closing, opening, bracket.token->at.line);
}

static bool close_bracket(Filter *filter, const Token *token) {
    /* The token table lists each closing bracket after its opening one. */
    if (!filter->level || filter->brackets[filter->level - 1].token->type != token->type - 1)
        return refuse_closing_bracket(filter, token);
    if (filter->brackets[--filter->level].opens_field)
        filter->template_text_follows = token;
    return true;
}

static bool open_template(Filter *filter, const Token *token) {
    if (filter->template_count == MAX_TEMPLATES)
        return refuse(filter, error_span(filter, token, token->length), "too many nested f-strings");
    filter->templates[filter->template_count++] = filter->template_text_follows = token;
    return true;
}

/* The backslash of f"\{x}" escapes nothing. The parser cannot see that, as the brace is another token. */
static void warn_of_escaped_brace(Filter *filter, const Token *token, bool is_doubled) {
    Text start = text_of(filter, filter->templates[filter->template_count - 1]),
         text = text_of(filter, token);
    size_t brace = text.length - is_doubled, backslashes = 0;
    while (backslashes < brace && text.bytes[brace - backslashes - 1] == '\\')
        backslashes++;
    bool is_raw = memchr(start.bytes, 'r', start.length) || memchr(start.bytes, 'R', start.length);
    if (backslashes % 2 && !is_raw && (text.bytes[brace] == '{' || text.bytes[brace] == '}'))
        unit_warn(filter->unit, "SyntaxWarning",
                  tokens_warning_place(filter->source, token->at.end_line, token->at.end_column - is_doubled),
                  "invalid escape sequence '\\%c'", text.bytes[brace]);
}

static void take_template_text(Filter *filter, const Token *token, Token *taken) {
    uint32_t next = has_next(filter, token) ? token[1].offset : filter->source->text.length;
    Text text = text_of(filter, token);
    bool is_doubled = text.length && next > token->offset + token->length &&
                      text.bytes[text.length] == text.bytes[text.length - 1];
    taken->at.end_column += is_doubled;
    filter->template_text_follows = token;
    if (filter->template_count)
        warn_of_escaped_brace(filter, token, is_doubled);
}

/* Matches `pattern`, in which a space stands for any number of spaces and tabs. Returns the length, or 0. */
static size_t match_spaced(Text text, const char *pattern) {
    size_t length = 0;
    for (; *pattern; pattern++) {
        if (*pattern == ' ')
            while (length < text.length && (text.bytes[length] == ' ' || text.bytes[length] == '\t'))
                length++;
        else if (length == text.length || text.bytes[length++] != *pattern)
            return 0;
    }
    return length;
}

/* Whether the comment becomes a TYPE_COMMENT. */
static bool take_type_comment(Filter *filter, Token *taken) {
    Text comment = text_of(filter, taken);
    size_t prefix = match_spaced(comment, "# type: "), ignore = match_spaced(comment, "# type: ignore");
    Text tag = {comment.bytes + ignore, comment.length - ignore};
    if (ignore && (!tag.length || ((uint8_t)*tag.bytes < 0x80 && !isalnum(*tag.bytes)))) {
        LIST_PUSH(&filter->unit->arena, &filter->view->type_ignores,
                  (TypeIgnoreComment){taken->at.line, tag});
        return false;
    }
    taken->type = TOKEN_TYPE_COMMENT;
    taken->offset += prefix;
    taken->length -= prefix;
    taken->at.column += prefix;
    return prefix;
}

static void take_newline(const Filter *filter, const Token *token, Token *taken) {
    taken->type = TOKEN_NEWLINE;
    taken->at.end_column = taken->at.column + 1;
    if (token > filter->source->items && token[-1].type == TOKEN_COMMENT &&
        !(filter->unit->options.type_comments && match_spaced(text_of(filter, token - 1), "# type:")))
        taken->at.column = token[-1].at.column;
}

/* The `tokenize` module puts the tokens at the end of the file on a line of their own. */
static void take_layout(const Filter *filter, Token *taken) {
    int32_t line = taken->at.line - (taken->offset == filter->source->text.length);
    taken->at = (Span){line, -1, line, -1};
}

typedef enum { REFUSED, TAKEN, DROPPED } Verdict;

/* `taken` starts as a copy of `token`. */
static ALWAYS_INLINE Verdict take(Filter *filter, const Token *token, Token *taken) {
    if (token->type == TOKEN_NAME) {
        token_recognize_keyword(filter->source, taken);
        return LIKELY(token->is_ascii) || check_identifier(filter, token);
    }
    switch (token->type) {
    case TOKEN_NUMBER:
        return check_number(filter, token);
    case TOKEN_LPAR:
    case TOKEN_LSQB:
    case TOKEN_LBRACE:
        return open_bracket(filter, token);
    case TOKEN_RPAR:
    case TOKEN_RSQB:
    case TOKEN_RBRACE:
        return close_bracket(filter, token);
    case TOKEN_COLON:
        if (filter->level && filter->brackets[filter->level - 1].opens_field)
            filter->template_text_follows = token;
        return TAKEN;
    case TOKEN_COMMENT:
        return filter->unit->options.type_comments && take_type_comment(filter, taken) ? TAKEN : DROPPED;
    case TOKEN_NL: /* a type comment on a line of its own makes that line count */
        if (filter->level || taken == filter->view->list.items || taken[-1].type != TOKEN_TYPE_COMMENT)
            return DROPPED;
        __attribute__((fallthrough));
    case TOKEN_NEWLINE:
        take_newline(filter, token, taken);
        return TAKEN;
    case TOKEN_INDENT:
    case TOKEN_DEDENT:
    case TOKEN_ENDMARKER:
        take_layout(filter, taken);
        return TAKEN;
    case TOKEN_FSTRING_START:
    case TOKEN_TSTRING_START:
        return open_template(filter, token);
    case TOKEN_FSTRING_MIDDLE:
    case TOKEN_TSTRING_MIDDLE:
        take_template_text(filter, token, taken);
        return TAKEN;
    case TOKEN_FSTRING_END:
    case TOKEN_TSTRING_END:
        filter->template_count -= filter->template_count > 0;
        return TAKEN;
    default:
        return TAKEN;
    }
}

static Diagnostic unclosed_bracket(const Filter *filter) {
    const Token *bracket = filter->brackets[filter->level - 1].token;
    Span at = error_span(filter, bracket, 1);
    at.end_column = 0;
    Text message = bracket->type == TOKEN_LPAR   ? TEXT("'(' was never closed")
                   : bracket->type == TOKEN_LSQB ? TEXT("'[' was never closed")
                                                 : TEXT("'{' was never closed");
    return (Diagnostic){"SyntaxError", message, at};
}

static void end_with_error(Filter *filter, uint32_t offset) {
    ParserTokens *view = filter->view;
    int32_t line = view->list.error->at.line;
    view->list.items[view->list.count++] =
        (Token){TOKEN_ERRORTOKEN, .level = filter->level, .offset = offset, .at = {line, -1, line, -1}};
    if (view->list.fault != FAULT_IN_TOKEN && filter->level)
        view->unclosed_bracket = unclosed_bracket(filter);
    if (view->list.fault == FAULT_AT_END_OF_FILE && filter->level)
        view->list.error = &view->unclosed_bracket;
    if (filter->template_count)
        view->error_rank = ERROR_STANDS_BACK;
    else if (view->list.fault == FAULT_IN_TOKEN)
        view->error_rank = ERROR_TAKES_OVER;
    else
        view->error_rank = filter->level ? ERROR_IN_BRACKET : ERROR_STANDS_BACK;
}

const ParserTokens *tokens_for_parser(Unit *unit) {
    const TokenList *source = unit->tokens;
    if (!source->error && (!source->count || source->items[source->count - 1].type != TOKEN_ENDMARKER))
        tokens_recover_error(unit);
    ParserTokens *view = ARENA_NEW(&unit->arena, ParserTokens, 1);
    view->list = *source;
    view->list.capacity = source->count + 1;
    Token *taken = view->list.items = arena_allocate(&unit->arena, view->list.capacity * sizeof(Token));
    Filter filter = {unit, source, view, .level = 0};

    const Token *token = source->items, *end = token + source->count;
    if (source->error && memchr(source->text.bytes, '\0', source->text.length)) {
        refuse(&filter, SPAN_OF_NONES, "source code string cannot contain null bytes");
        end = token;
    }
    for (; token < end; token++) {
        *taken = *token;
        Verdict verdict = take(&filter, token, taken);
        if (UNLIKELY(verdict == REFUSED))
            break;
        taken->level = filter.level;
        taken += verdict == TAKEN;
    }
    view->list.count = taken - view->list.items;
    if (view->list.error)
        end_with_error(&filter, token < end ? token->offset : source->text.length);
    return view;
}

const Diagnostic *tokens_later_error(const ParserTokens *tokens, const Token *last) {
    if (tokens->error_rank == ERROR_TAKES_OVER)
        return tokens->list.error;
    if (tokens->error_rank == ERROR_IN_BRACKET && last->at.line > tokens->unclosed_bracket.at.line)
        return &tokens->unclosed_bracket;
    return NULL;
}

/* The first token of the list that starts at or after `offset`. */
static const Token *token_at(const TokenList *list, uint32_t offset) {
    uint32_t low = 0, high = list->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (list->items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return list->items + low;
}

Text tokens_source_between(Unit *unit, const Token *before, const Token *after) {
    const TokenList *list = unit->tokens;
    uint32_t offset = before->offset + before->length;
    char *bytes = arena_allocate(&unit->arena, after->offset - offset + 1), *out = bytes;
    const Token *token = token_at(list, offset), *end = list->items + list->count;
    while (offset < after->offset) {
        if (token < end && token->offset == offset) {
            offset += token->type == TOKEN_COMMENT ? token->length : 0;
            token++;
            continue;
        }
        const char *byte = list->text.bytes + offset++;
        if (*byte != '\r' || byte[1] != '\n')
            *out++ = *byte == '\r' ? '\n' : *byte;
    }
    return (Text){bytes, out - bytes};
}
