/* Source is incomplete if the first pass fails after it has come to the end. */
#include "parse/incomplete.h"

#include "parse/grammar/parser.h"

static bool ends_with(Text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length && !memcmp(text.bytes + text.length - length, suffix, length);
}

/* Whether the tokenizer had to read to the end of the source to make the token. */
static bool meets_end(const TokenList *list, const Token *token) {
    Text text = list->text;
    if (token->type != TOKEN_ERRORTOKEN)
        return token->offset + token->length == text.length &&
               (token->type != TOKEN_NEWLINE || !token->length);
    const char *message = list->error->message.bytes;
    if (list->fault == FAULT_AT_END_OF_FILE)
        return !ends_with(text, "\\");
    return strstr(message, "unterminated") &&
           (strstr(message, "triple-quoted") || !ends_with(text, "\n") || ends_with(text, "\\\n"));
}

static NEVER_INLINE bool wants_more(Parser *parser, bool keeps_blocks_open) {
    if (!parser_run_pass(parser))
        return meets_end(&parser->tokens->list, last_looked_at(parser));
    const TokenList *list = &parser->tokens->list;
    bool ends_in_block = parser->token > list->items && parser->token[-1].type == TOKEN_DEDENT;
    return keeps_blocks_open && ends_in_block && parser->unit->options.mode == MODE_SINGLE &&
           !ends_with(list->text, "\n");
}

bool parse_is_incomplete(Unit *unit, bool keeps_blocks_open) {
    tokenize_unit(unit);
    if (!unit->tokens)
        return false;
    Parser parser;
    parser_start(&parser, unit);
    if (setjmp(parser.escape))
        return meets_end(&parser.tokens->list, last_looked_at(&parser));
    return wants_more(&parser, keeps_blocks_open);
}
