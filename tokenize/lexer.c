/* The lexer's main loop: lines, indentation, names and operators. It is as lenient as the `tokenize` module,
 * and parser_view.c refuses the rest. */
#include "tokenize/lexer.h"

#include "tokenize/encoding.h"

enum { TAB_SIZE = 8 };

const uint8_t lexer_byte_classes[256] = {
    ['0' ... '9'] = BYTE_NAME | BYTE_DIGIT | BYTE_HEX_DIGIT,
    ['a' ... 'f'] = BYTE_NAME | BYTE_HEX_DIGIT,
    ['A' ... 'F'] = BYTE_NAME | BYTE_HEX_DIGIT,
    ['g' ... 'z'] = BYTE_NAME,
    ['G' ... 'Z'] = BYTE_NAME,
    ['_'] = BYTE_NAME,
    [0x80 ... 0xFF] = BYTE_NAME,
    [' '] = BYTE_BLANK,
    ['\t'] = BYTE_BLANK,
    ['\f'] = BYTE_BLANK,
};

/* The operators that start with one character: itself, doubled, and each of those followed by `=`. */
typedef struct {
    TokenType single, single_equal, doubled, doubled_equal;
} OperatorFamily;

static OperatorFamily operator_families[128];

__attribute__((constructor)) static void fill_operator_families(void) {
    for (int type = 0; type < TOKEN_FIRST_KEYWORD; type++) {
        Text spelling = token_type_spelling(type);
        if (!spelling.length)
            continue;
        OperatorFamily *family = &operator_families[(uint8_t)spelling.bytes[0]];
        if (spelling.length == 1)
            family->single = type;
        else if (spelling.bytes[1] == '=')
            family->single_equal = type;
        else if (spelling.bytes[1] == spelling.bytes[0] && spelling.length == 2)
            family->doubled = type;
        else if (spelling.bytes[2] == '=')
            family->doubled_equal = type;
    }
}

/* A list that is outgrown stays in the arena, so this guesses the final size from the density so far. */
void lexer_make_room(Lexer *lexer, const char *cursor) {
    TokenList *list = lexer->list;
    size_t expected = list->count * (size_t)(lexer->end - cursor) / (cursor - lexer->text + 1);
    list->capacity += MIN(expected, 8 * (size_t)list->count) + list->count / 4 + 1;
    Token *items = arena_allocate(&lexer->unit->arena, list->capacity * sizeof(Token));
    list->items = memcpy(items, list->items, list->count * sizeof(Token));
}

static const char *add_token(Lexer *lexer, TokenType type, const char *start, size_t length) {
    lexer_add(lexer, type, start, start + length);
    return start + length;
}

/* `cursor` is at a backslash. */
static const char *lex_continuation(Lexer *lexer, const char *cursor) {
    cursor += 1 + (cursor[1] == '\r');
    if (*cursor != '\n')
        return lexer_fail_continuation(lexer, cursor);
    lexer_next_line(lexer, ++cursor);
    return cursor == lexer->end ? lexer_fail_at_end(lexer) : cursor;
}

static void start_chunk(Lexer *lexer, const char *cursor) {
    lexer->chunk_start = cursor;
    if (!lexer->template)
        lexer->module_chunk_start = cursor;
}

/* Indentation cannot be continued: the first backslash that follows any fixes its width. */
static const char *measure_odd_indentation(Lexer *lexer, const char *cursor, Indentation *width) {
    int32_t at_backslash = 0;
    for (;;) {
        if (*cursor == '\\') {
            at_backslash = at_backslash ? at_backslash : width->wide;
            if (cursor[1] == '\n' || cursor[1] == '\r')
                start_chunk(lexer, strchr(cursor, '\n') + 1);
            if (!(cursor = lex_continuation(lexer, cursor)))
                return NULL;
            continue;
        }
        if (*cursor == ' ')
            *width = (Indentation){width->wide + 1, width->narrow + 1};
        else if (*cursor == '\t')
            *width = (Indentation){((uint32_t)width->wide / TAB_SIZE + 1) * TAB_SIZE, width->narrow + 1};
        else if (*cursor == '\f')
            *width = (Indentation){0, 0};
        else
            break;
        cursor++;
    }
    if (at_backslash)
        *width = (Indentation){at_backslash, at_backslash};
    return cursor;
}

static const char *change_indentation(Lexer *lexer, const char *cursor, Indentation width) {
    int32_t top = lexer->indent_count;
    if (width.wide > lexer->indents[top].wide) {
        if (top + 1 >= MAX_INDENTS)
            return lexer_fail_indentation(lexer, TOO_MANY_INDENTS);
        if (width.narrow <= lexer->indents[top].narrow)
            return lexer_fail_indentation(lexer, BAD_TABS);
        lexer->indents[++lexer->indent_count] = width;
        lexer_add(lexer, TOKEN_INDENT, lexer->line_start, cursor);
        return cursor;
    }
    while (top && width.wide < lexer->indents[top].wide)
        top--;
    if (width.wide != lexer->indents[top].wide)
        return lexer_fail_indentation(lexer, BAD_DEDENT);
    if (width.narrow != lexer->indents[top].narrow)
        return lexer_fail_indentation(lexer, BAD_TABS);
    for (; lexer->indent_count > top; lexer->indent_count--)
        lexer_add(lexer, TOKEN_DEDENT, cursor, cursor);
    return cursor;
}

static const char *lex_line_start(Lexer *lexer, const char *cursor) {
    start_chunk(lexer, cursor);
    for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; cursor += run)
        run = simd_first(lexer_load(lexer, cursor) != ' ');
    Indentation width = {cursor - lexer->line_start, cursor - lexer->line_start};
    if (UNLIKELY(byte_is(*cursor, BYTE_BLANK) || *cursor == '\\'))
        if (!(cursor = measure_odd_indentation(lexer, cursor, &width)))
            return NULL;
    lexer->line_is_blank = *cursor == '\n' || *cursor == '#' || *cursor == '\r' || !*cursor;
    return lexer->line_is_blank || lexer->level ? cursor : change_indentation(lexer, cursor, width);
}

static const char *lex_line_end(Lexer *lexer, const char *start) {
    const char *cursor = start + 1 + (*start == '\r');
    lexer_add(lexer, lexer->line_is_blank || lexer->level ? TOKEN_NL : TOKEN_NEWLINE, start, cursor);
    lexer_next_line(lexer, cursor);
    return lex_line_start(lexer, cursor);
}

static const char *lex_comment(Lexer *lexer, const char *start) {
    const char *end = rawmemchr(start, '\n');
    return add_token(lexer, TOKEN_COMMENT, start, end - start - (end[-1] == '\r'));
}

static ALWAYS_INLINE const char *lex_name(Lexer *lexer, const char *start) {
    const char *cursor = start;
    bool is_ascii = true;
    for (unsigned run = SIMD_SIZE; run == SIMD_SIZE; cursor += run) {
        Simd bytes = lexer_load(lexer, cursor);
        run = lexer_name_run(bytes);
        is_ascii &= simd_first(bytes < 0) >= run;
    }
    if (UNLIKELY(*cursor == '"' || *cursor == '\'') &&
        lexer_is_string_prefix(lexer, (Text){start, cursor - start}))
        return lex_string(lexer, start, cursor);
    lexer_add(lexer, TOKEN_NAME, start, cursor)->is_ascii = is_ascii;
    return cursor;
}

static const char *lex_opening_bracket(Lexer *lexer, const char *start) {
    if (UNLIKELY(lexer->level >= MAX_BRACKETS))
        return lexer_fail(lexer, lexer->line, start + 1, "too many nested parentheses");
    lexer->level++;
    if (UNLIKELY(lexer->template))
        lexer->template->brackets++;
    return add_token(lexer, operator_families[(uint8_t)*start].single, start, 1);
}

static const char *lex_closing_bracket(Lexer *lexer, const char *start) {
    Template *template = lexer->template;
    if (UNLIKELY(template) && !template->brackets--) {
        if (*start == '}')
            return lexer_fail(lexer, lexer->line, start + 1, "%c-string: single '}' is not allowed",
                              template->letter);
        return lexer_fail(lexer, lexer->line, start + 1, "%c-string: unmatched '%c'", template->letter,
                          *start);
    }
    lexer->level -= lexer->level > 0;
    const char *cursor = add_token(lexer, operator_families[(uint8_t)*start].single, start, 1);
    if (LIKELY(!template) || *start != '}' || template->brackets != template->fields - 1)
        return cursor;
    template->fields--;
    template->in_format_spec = false;
    return lex_template_text(lexer, cursor);
}

static const char *lex_operator(Lexer *lexer, const char *start) {
    uint8_t first = *start;
    if (first < ' ' || first == 0x7F)
        return lexer_fail(lexer, lexer->line, start + 1, "invalid non-printable character U+%04X", first);
    const OperatorFamily *family = &operator_families[first];
    if (start[1] == '=' && family->single_equal)
        return add_token(lexer, family->single_equal, start, 2);
    if (start[1] == *start && family->doubled)
        return start[2] == '=' ? add_token(lexer, family->doubled_equal, start, 3)
                               : add_token(lexer, family->doubled, start, 2);
    if (first == '-' && start[1] == '>')
        return add_token(lexer, TOKEN_RARROW, start, 2);
    return add_token(lexer, family->single ? family->single : TOKEN_OP, start, 1);
}

/* Directly inside a replacement field, a colon starts the format specification: f"{x:=5}". */
static const char *lex_colon(Lexer *lexer, const char *start) {
    Template *template = lexer->template;
    if (LIKELY(!template) || !template->fields || template->brackets != template->fields)
        return lex_operator(lexer, start);
    template->in_format_spec = true;
    return lex_template_text(lexer, add_token(lexer, TOKEN_COLON, start, 1));
}

static const char *lex_dot(Lexer *lexer, const char *start) {
    if (byte_is(start[1], BYTE_DIGIT))
        return lex_number(lexer, start);
    if (start[1] == '.' && start[2] == '.')
        return add_token(lexer, TOKEN_ELLIPSIS, start, 3);
    return add_token(lexer, TOKEN_DOT, start, 1);
}

static ALWAYS_INLINE const char *lex_token(Lexer *lexer, const char *cursor) {
    cursor += *cursor == ' ';
    if ((lexer_byte_classes[(uint8_t)*cursor] & (BYTE_NAME | BYTE_DIGIT)) == BYTE_NAME)
        return lex_name(lexer, cursor);
    switch (*cursor) {
    case ' ':
    case '\t':
    case '\f':
        return cursor + 1;
    case '\r':
    case '\n':
        return lex_line_end(lexer, cursor);
    case '0' ... '9':
        return lex_number(lexer, cursor);
    case '"':
    case '\'':
        return lex_string(lexer, cursor, cursor);
    case '(':
    case '[':
    case '{':
        return lex_opening_bracket(lexer, cursor);
    case ')':
    case ']':
    case '}':
        return lex_closing_bracket(lexer, cursor);
    case ',':
        return add_token(lexer, TOKEN_COMMA, cursor, 1);
    case '.':
        return lex_dot(lexer, cursor);
    case ':':
        return lex_colon(lexer, cursor);
    case '#':
        return lex_comment(lexer, cursor);
    case '\\':
        return lex_continuation(lexer, cursor);
    default:
        return lex_operator(lexer, cursor);
    }
}

static const char *lex_end_of_file(Lexer *lexer) {
    if (lexer->stops_at_null || (lexer->is_cut_short ? lexer->template != NULL : lexer->level > 0))
        return lexer_fail_at_end(lexer);
    if (lexer->is_cut_short)
        return lexer->end;
    for (; lexer->indent_count; lexer->indent_count--)
        add_token(lexer, TOKEN_DEDENT, lexer->end, 0);
    return add_token(lexer, TOKEN_ENDMARKER, lexer->end, 0);
}

static bool has_lone_carriage_return(Text text) {
    const char *end = text.bytes + text.length;
    for (const char *byte = text.bytes; (byte = memchr(byte, '\r', end - byte)); byte++)
        if (byte[1] != '\n')
            return true;
    return false;
}

/* Most files are already as the lexer needs them. The others are copied, with every offset unchanged. */
static void prepare_text(Lexer *lexer, Text source) {
    lexer->text = source.bytes;
    lexer->end = source.bytes + source.length;
    lexer->stops_at_null = memchr(source.bytes, '\0', source.length);
    if (!source.length ||
        (lexer->end[-1] == '\n' && !lexer->stops_at_null && !has_lone_carriage_return(source)))
        return;
    char *copy = arena_allocate(&lexer->unit->arena, source.length + 2);
    size_t length = 0;
    for (; source.bytes[length]; length++)
        copy[length] = lexer_byte_at(source, length);
    if (lexer->stops_at_null)
        while (length && copy[length - 1] != '\n')
            length--;
    else if (copy[length - 1] != '\n')
        copy[length++] = '\n';
    copy[length] = '\0';
    lexer->text = copy;
    lexer->end = copy + length;
}

/* The line end that prepare_text supplied is not in the source. */
static void trim_tokens(TokenList *list) {
    for (uint32_t i = list->count;
         i && list->items[i - 1].offset + list->items[i - 1].length > list->text.length; i--) {
        Token *token = &list->items[i - 1];
        token->offset = token->offset < list->text.length ? token->offset : list->text.length;
        token->length = list->text.length - token->offset;
    }
}

LinesResult lines_tokenize(Unit *unit, TokenList *list, LinePlace *place, bool are_last) {
    LinePlace after = *place;
    Template templates[MAX_TEMPLATES];
    Lexer lexer = {unit,
                   list,
                   .line = place->lines_done + 1,
                   .level = place->level,
                   .indent_count = place->indent_count,
                   .indents = after.indents,
                   .templates = templates};
    lexer.has_template_strings = !unit->options.python_minor || unit->options.python_minor >= 14;
    prepare_text(&lexer, list->text);
    lexer.is_cut_short = lexer.stops_at_null || !are_last;
    lexer.line_start = lexer.text;
    list->capacity = list->text.length / 5 + 64;
    list->items = arena_allocate(&unit->arena, list->capacity * sizeof(Token));

    const char *cursor = lex_line_start(&lexer, lexer.text);
    while (cursor && *cursor)
        cursor = lex_token(&lexer, cursor);
    bool is_done = cursor && lex_end_of_file(&lexer);
    trim_tokens(list);
    if (!is_done)
        return list->error ? LINES_FAILED : LINES_UNFINISHED;
    after.lines_done = lexer.line - 1;
    after.level = lexer.level;
    after.indent_count = lexer.indent_count;
    *place = after;
    return LINES_DONE;
}

bool lexer_run(Unit *unit, TokenList *list) {
    return lines_tokenize(unit, list, &(LinePlace){0}, true) == LINES_DONE;
}

bool tokenize_unit(Unit *unit) {
    if (unit->raw_source.length > MAX_SOURCE_SIZE)
        return unit_fail(unit, "SyntaxError", NO_SPAN, "the source is larger than %d MiB",
                         MAX_SOURCE_SIZE >> 20);
    TokenList *list = ARENA_NEW(&unit->arena, TokenList, 1);
    if (!encoding_decode(unit, list))
        return false;
    unit->tokens = list;
    unit->source = list->text;
    return lexer_run(unit, list);
}
