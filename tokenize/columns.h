/* Converts between the byte columns of a Token and the character columns that people and streams see, for
 * tokens that are visited in order. */
#pragma once

#include "common/unicode.h"
#include "tokenize/tokenize.h"

typedef struct {
    bool all_ascii;  /* of the whole text; if so, the two kinds of column are the same */
    uint32_t offset; /* how far the text has been read */
    int32_t surplus; /* of bytes over characters, in the line so far */
} Columns;

static inline Columns columns_start(const TokenList *list) {
    return (Columns){.all_ascii = utf8_is_ascii(list->text)};
}

static inline int32_t columns_advance(Columns *columns, const char *text, uint32_t offset) {
    for (; columns->offset < offset; columns->offset++) {
        char byte = text[columns->offset];
        columns->surplus = byte == '\n' || byte == '\r' ? 0 : columns->surplus + utf8_is_continuation(byte);
    }
    return columns->surplus;
}

/* The token's span with `sign` times the surplus added to each column. */
static inline Span columns_shift(Columns *columns, const char *text, const Token *token, int sign) {
    Span at = token->at;
    if (columns->all_ascii || (!token->length && !at.column)) /* the last line may have no end */
        return at;
    bool ends_line = token->type == TOKEN_NEWLINE || token->type == TOKEN_NL;
    at.column += sign * columns_advance(columns, text, token->offset);
    at.end_column += sign * columns_advance(columns, text, token->offset + (ends_line ? 0 : token->length));
    return at;
}

static inline Span columns_in_characters(Columns *columns, const TokenList *list, const Token *token) {
    return columns_shift(columns, list->text.bytes, token, -1);
}
