/* Strings, and f-strings and t-strings, which are both called templates here. Adjacent literals are read into
 * one list of pieces, constants and replacement fields, and then each run of constants is merged. */
#include "parse/literals/literal.h"

#include "common/unicode.h"
#include "parse/mistakes/mistake.h"

typedef struct {
    char letter; /* 'f' or 't' */
    StringStyle style;
    const char *error; /* the first in its own text, which CPython reports only at the closing quote */
} Template;

/* Returns the length of the prefix. */
static size_t read_prefix(Text spelling, StringStyle *style) {
    size_t length = 0;
    *style = (StringStyle){0};
    for (; spelling.bytes[length] != '\'' && spelling.bytes[length] != '"'; length++) {
        style->is_raw |= (spelling.bytes[length] | 0x20) == 'r';
        style->is_bytes |= (spelling.bytes[length] | 0x20) == 'b';
    }
    return length;
}

static Span place_of_escape(const Parser *parser, const char *backslash) {
    const char *start = spelling_of(parser, parser->token).bytes;
    const char *line_end = memrchr(start, '\n', backslash - start);
    int32_t line = parser->token->at.line + text_count_lines((Text){start, backslash - start});
    ptrdiff_t bytes = line_end ? backslash - line_end : parser->token->at.column + backslash - start + 1;
    return tokens_warning_place(parser->unit->tokens, line, bytes);
}

static COLD void warn_of_escape(Parser *parser, const char *letter) {
    const Token *token = parser->token;
    /* The tokenizer warns of a backslash before a template's brace. */
    if (token < parser->last_warned || (token->type != TOKEN_STRING && (*letter == '{' || *letter == '}')))
        return;
    parser->last_warned = token + 1;
    Span at = place_of_escape(parser, letter - 1);
    if (*letter >= '4' && *letter <= '7')
        unit_warn(parser->unit, "SyntaxWarning", at, "invalid octal escape sequence '\\%.3s'", letter);
    else
        unit_warn(parser->unit, "SyntaxWarning", at, "invalid escape sequence '\\%c'", *letter);
}

/* Decodes a part of the token at the cursor, or sets `error`. */
static Text decode(Parser *parser, Text body, StringStyle style, const char **error) {
    EscapeFaults faults;
    Text text = literal_decode(parser->arena, body, style, &faults);
    if (UNLIKELY(faults.unknown) && !faults.error)
        warn_of_escape(parser, faults.unknown);
    *error = faults.error;
    return text;
}

/* STRING */
static Node *parse_plain_string(Parser *parser) {
    Text spelling = spelling_of(parser, parser->token);
    StringStyle style;
    size_t prefix = read_prefix(spelling, &style), rest = spelling.length - prefix;
    const char *quote = spelling.bytes + prefix, *error;
    size_t quotes = rest >= 6 && quote[1] == quote[0] ? 3 : 1;
    Text body = {quote + quotes, rest - 2 * quotes};
    if (style.is_bytes && !utf8_is_ascii(body))
        refuse(parser, parser->token->at, "bytes can only contain ASCII literal characters");
    Text text = decode(parser, body, style, &error);
    if (UNLIKELY(error))
        refuse_here(parser, "(%s error) %s", style.is_bytes ? "value" : "unicode", error);
    const Constant *value =
        style.is_bytes ? constant_bytes(parser->arena, text) : constant_str(parser->arena, text);
    const Name *kind = spelling.bytes[0] == 'u' ? unit_name(parser->unit, TEXT("u")) : NULL;
    return NEW_NODE(parser, Constant, parser->token++->at, value, kind);
}

static Text text_of_piece(const Node *piece) {
    return piece->Constant.value->text;
}

/* Makes the first of some constants stand for them all. */
static void absorb_constants(Parser *parser, Node **pieces, uint32_t count) {
    size_t length = 0;
    for (uint32_t i = 0; i < count; i++)
        length += text_of_piece(pieces[i]).length;
    char *bytes = arena_allocate(parser->arena, length), *out = bytes;
    for (uint32_t i = 0; i < count; i++)
        out = mempcpy(out, text_of_piece(pieces[i]).bytes, text_of_piece(pieces[i]).length);
    Constant joined = {.kind = pieces[0]->Constant.value->kind, .text = {bytes, length}};
    pieces[0]->Constant.value = arena_copy(parser->arena, &joined, sizeof joined);
    pieces[0]->at = span_joining(pieces[0]->at, pieces[count - 1]->at);
}

/* Merges each run of constants, and drops it if it is empty. */
static NodeList merge_pieces(Parser *parser, NodeList pieces) {
    uint32_t kept = 0;
    for (uint32_t first = 0, end; first < pieces.count; first = end) {
        Node *piece = pieces.items[first];
        end = first + 1;
        while (piece->kind == NODE_Constant && end < pieces.count && pieces.items[end]->kind == NODE_Constant)
            end++;
        if (end - first > 1)
            absorb_constants(parser, pieces.items + first, end - first);
        if (piece->kind != NODE_Constant || text_of_piece(piece).length)
            pieces.items[kept++] = piece;
    }
    pieces.count = kept;
    return pieces;
}

static void append_text(Parser *parser, NodeList *pieces, Span at, Text text) {
    if (text.length)
        append(parser, pieces, NEW_NODE(parser, Constant, at, constant_str(parser->arena, text), NULL));
}

static bool parse_field(Parser *parser, Template *template, NodeKind kind, NodeList *pieces);

/* (text | field)*. In a format specification the fields of either kind of template are FormattedValues. */
static bool parse_pieces(Parser *parser, Template *template, bool in_specification, NodeList *pieces) {
    NodeKind kind = template->letter == 't' && !in_specification ? NODE_Interpolation : NODE_FormattedValue;
    for (;;) {
        if (sees(parser, TOKEN_LBRACE)) {
            if (!parse_field(parser, template, kind, pieces))
                return false;
        } else if (sees_template_text(parser)) {
            const char *error;
            Text text = decode(parser, spelling_of(parser, parser->token), template->style, &error);
            if (error && in_specification)
                refuse_without_place(parser, error);
            template->error = template->error ? template->error : error;
            append_text(parser, pieces, parser->token++->at, text);
        } else {
            return true;
        }
    }
}

/* ':' (text | field)* */
static Node *parse_specification(Parser *parser, Template *template) {
    const Token *colon = parser->token++;
    NodeList pieces = {0};
    if (!parse_pieces(parser, template, true, &pieces))
        return NULL;
    uint32_t count = pieces.count;
    pieces = merge_pieces(parser, pieces);
    /* CPython leaves out the JoinedStr of f"{x:a\N{HYPHEN}b}". */
    if (count > 1 && pieces.count == 1 && pieces.items[0]->kind == NODE_Constant)
        return pieces.items[0];
    return NEW_NODE(parser, JoinedStr, span_from(parser, colon), pieces);
}

/* '!' NAME. Returns the name. */
static const Name *parse_conversion(Parser *parser, const Template *template) {
    const Token *mark = parser->token++;
    if (sees(parser, TOKEN_NAME) && mark[1].offset != mark->offset + mark->length)
        refuse(parser, span_joining(mark[0].at, mark[1].at),
               "%c-string: conversion type must come right after the exclamation mark", template->letter);
    return take_name(parser);
}

static int32_t conversion_code(Parser *parser, const Template *template, const Name *name,
                               const Token *token) {
    if (name->length == 1 && strchr("sra", name->bytes[0]))
        return name->bytes[0];
    parser->token--;
    refuse(parser, token->at, "%c-string: invalid conversion character '%s': expected 's', 'r', or 'a'",
           template->letter, name->bytes);
}

static bool fail_field(Parser *parser, const Template *template, FieldPart last_read) {
    if (parser->explains)
        mistake_in_field(parser, template->letter, last_read);
    return false;
}

/* field: '{' (yield | star_expressions) ['='] [conversion] [specification] '}' */
static bool parse_field(Parser *parser, Template *template, NodeKind kind, NodeList *pieces) {
    const Token *opening = parser->token++;
    Node *value = optional(parser, parse_yield_or_star_expressions), *specification = NULL;
    if (!value)
        return fail_field(parser, template, AFTER_BRACE);
    const Token *after_value = parser->token;
    bool echoes = take(parser, TOKEN_EQUAL);
    const Token *after_echo = parser->token;
    const Name *conversion = NULL;
    if (sees(parser, TOKEN_EXCLAMATION) && !(conversion = parse_conversion(parser, template)))
        return fail_field(parser, template, AFTER_EXCLAMATION);
    if (sees(parser, TOKEN_COLON) && !(specification = parse_specification(parser, template)))
        return false;
    if (!take(parser, TOKEN_RBRACE))
        return fail_field(parser, template,
                          specification ? AFTER_SPECIFICATION
                          : conversion  ? AFTER_CONVERSION
                          : echoes      ? AFTER_EQUAL
                                        : AFTER_VALUE);

    int32_t code = conversion                 ? conversion_code(parser, template, conversion, after_echo + 1)
                   : echoes && !specification ? 'r'
                                              : -1;
    if (echoes)
        append_text(
            parser, pieces,
            (Span){opening->at.line, opening->at.column + 1, after_echo->at.line, after_echo->at.column},
            tokens_source_between(parser->unit, opening, after_echo));
    Span at = span_from(parser, opening);
    if (kind == NODE_FormattedValue) {
        append(parser, pieces, NEW_NODE(parser, FormattedValue, at, value, code, specification));
    } else {
        const Constant *source =
            constant_str(parser->arena, tokens_source_between(parser->unit, opening, after_value));
        append(parser, pieces, NEW_NODE(parser, Interpolation, at, value, source, code, specification));
    }
    return true;
}

/* template: START (text | field)* END */
static bool parse_template(Parser *parser, NodeList *pieces) {
    Template template = {.letter = sees(parser, TOKEN_FSTRING_START) ? 'f' : 't'};
    read_prefix(spelling_of(parser, parser->token++), &template.style);
    if (!parse_pieces(parser, &template, false, pieces) ||
        !sees(parser, template.letter == 'f' ? TOKEN_FSTRING_END : TOKEN_TSTRING_END))
        return false;
    if (template.error)
        refuse_here(parser, "(unicode error) %s", template.error);
    parser->token++;
    return true;
}

typedef enum { HAS_STR = 1, HAS_BYTES = 2, HAS_FSTRING = 4, HAS_TSTRING = 8 } StringKinds;

/* Appends the pieces of one literal, and returns its kind, or 0 if it does not match. */
static StringKinds parse_literal(Parser *parser, NodeList *pieces) {
    if (sees(parser, TOKEN_STRING)) {
        Node *string = parse_plain_string(parser);
        append(parser, pieces, string);
        return string->Constant.value->kind == CONSTANT_BYTES ? HAS_BYTES : HAS_STR;
    }
    StringKinds kind = sees(parser, TOKEN_FSTRING_START) ? HAS_FSTRING : HAS_TSTRING;
    return parse_template(parser, pieces) ? kind : 0;
}

/* strings: (STRING | template)+ */
static NEVER_INLINE Node *parse_adjacent(Parser *parser) {
    const Token *start = parser->token, *previous = start;
    NodeList pieces = {0};
    StringKinds kinds = 0;
    while (sees_string(parser)) {
        const Token *mark = parser->token;
        uint32_t count = pieces.count;
        StringKinds kind = parse_literal(parser, &pieces);
        if (!kind) {
            retreat(parser, mark);
            pieces.count = count;
            break;
        }
        if (kinds && (kinds ^ kind) & HAS_TSTRING)
            refuse(parser, span_from(parser, previous),
                   "cannot mix t-string literals with string or bytes literals");
        kinds |= kind;
        previous = mark;
    }
    if (!kinds)
        return NULL;
    if (kinds & HAS_BYTES && kinds != HAS_BYTES)
        refuse_here(parser, "cannot mix bytes and nonbytes literals");
    if (kinds == HAS_STR || kinds == HAS_BYTES) {
        absorb_constants(parser, pieces.items, pieces.count);
        return pieces.items[0];
    }
    Node *joined = NEW_NODE(parser, JoinedStr, span_from(parser, start), merge_pieces(parser, pieces));
    joined->kind = kinds == HAS_TSTRING ? NODE_TemplateStr : NODE_JoinedStr;
    return joined;
}

Node *literal_strings(Parser *parser) {
    if (sees(parser, TOKEN_STRING) && !token_starts_string(parser->token + 1))
        return parse_plain_string(parser);
    return parse_adjacent(parser);
}
