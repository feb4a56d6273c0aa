/* Checks a token that the lexer did not make: its text must be one token of its type. */
#include "tokenize/lexer.h"

static bool confirm_name(Token *token, Text text) {
    token->is_ascii = true;
    for (size_t done = 0; done < text.length; done += SIMD_SIZE) {
        size_t length = MIN(text.length - done, SIMD_SIZE);
        Simd bytes = simd_load_short(text.bytes + done, length);
        if (lexer_name_run(bytes) < length)
            return false;
        token->is_ascii &= simd_first(bytes < 0) >= length;
    }
    return text.length && !byte_is(*text.bytes, BYTE_DIGIT);
}

static bool is_spelled(Text text, Text spelling) {
    return text.length == spelling.length &&
           (text.length == 1 ? *text.bytes == *spelling.bytes : text_equal(text, spelling));
}

/* Runs the lexer on a number, a string or the start of a template. */
static NEVER_INLINE bool confirm_literal(Unit *unit, const Token *token, Text literal) {
    char *text =
        memcpy(arena_allocate(&unit->arena, literal.length + sizeof "\n"), literal.bytes, literal.length);
    for (char *byte = text; (byte = memchr(byte, '\r', text + literal.length - byte)); byte++)
        *byte = lexer_byte_at(literal, byte - text);
    memcpy(text + literal.length, "\n", sizeof "\n");
    Token found[2];
    TokenList list = {found, .capacity = COUNT_OF(found)};
    Template template;
    Lexer lexer = {unit,
                   &list,
                   text,
                   text + token->length + 1,
                   .has_template_strings = true,
                   .line_start = text,
                   .templates = &template};
    size_t prefix = 0;
    while (prefix <= 2 && byte_is(text[prefix], BYTE_NAME))
        prefix++;
    if (byte_is(text[*text == '.'], BYTE_DIGIT)) {
        lex_number(&lexer, text);
    } else if ((text[prefix] == '"' || text[prefix] == '\'') &&
               (!prefix || lexer_is_string_prefix(&lexer, (Text){text, prefix}))) {
        lex_string_opening(&lexer, text, text + prefix);
    }
    return list.count == 1 && found->type == token->type && found->length == token->length;
}

/* The `tokenize` module calls every operator an OP unless it is asked for exact types. */
static bool confirm_operator(Token *token, Text text) {
    for (int type = 0; text.length && type < TOKEN_FIRST_KEYWORD; type++) {
        if (text_equal(text, token_type_spelling(type))) {
            token->type = type;
            return true;
        }
    }
    return text.length == 1 && strchr("$?`", *text.bytes);
}

ALWAYS_INLINE bool lexer_confirm_token(Unit *unit, Token *token, Text text) {
    Text spelling = token_type_spelling(token->type);
    if (spelling.length)
        return is_spelled(text, spelling);
    switch (token->type) {
    case TOKEN_NAME:
        return confirm_name(token, text);
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_FSTRING_START:
    case TOKEN_TSTRING_START:
        return confirm_literal(unit, token, text);
    case TOKEN_OP:
        return confirm_operator(token, text);
    case TOKEN_COMMENT:
        return text.length && *text.bytes == '#' && !memchr(text.bytes, '\n', text.length) &&
               !memchr(text.bytes, '\r', text.length);
    default:
        return true;
    }
}
