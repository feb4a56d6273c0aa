/* Checks a token that the lexer did not make: its text must be one token of its type. */
#include "tokenize/lexer.h"

static bool confirm_name(Token *token, const char *text) {
    const char *cursor = text;
    uint8_t bits = 0;
    while (byte_is(*cursor, BYTE_NAME))
        bits |= *cursor++;
    token->is_ascii = bits < 0x80;
    return token->length && cursor == text + token->length && !byte_is(*text, BYTE_DIGIT);
}

/* Runs the lexer on a number, a string or the start of a template. */
static bool confirm_literal(Unit *unit, const Token *token, const char *text) {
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

bool lexer_confirm_token(Unit *unit, Token *token, const char *bytes) {
    Text text = {bytes, token->length}, spelling = token_type_spelling(token->type);
    if (spelling.length)
        return text_equal(text, spelling);
    switch (token->type) {
    case TOKEN_NAME:
        return confirm_name(token, bytes);
    case TOKEN_NUMBER:
    case TOKEN_STRING:
    case TOKEN_FSTRING_START:
    case TOKEN_TSTRING_START:
        return confirm_literal(unit, token, bytes);
    case TOKEN_OP:
        return confirm_operator(token, text);
    case TOKEN_COMMENT:
        return *bytes == '#' && strcspn(bytes, "\r\n") == text.length;
    default:
        return true;
    }
}
