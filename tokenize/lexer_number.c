/* Number literals. What may follow one, and leading zeros, are parser_view.c's concern. */
#include "tokenize/lexer.h"

static bool is_digit(char byte, int base) {
    return base == 16 ? byte_is(byte, BYTE_HEX_DIGIT) : byte >= '0' && byte < '0' + base;
}

/* digits: ['_'] digit+ ('_' digit+)*
 * Only after a prefix such as 0x is the cursor at anything but a digit. */
static const char *lex_digits(Lexer *lexer, const char *cursor, int base) {
    const char *first;
    do {
        first = cursor += *cursor == '_';
        while (is_digit(*cursor, base))
            cursor++;
    } while (cursor > first && *cursor == '_');
    if (byte_is(*cursor, BYTE_DIGIT))
        return lexer_fail(lexer, lexer->line, cursor + 1, "invalid digit '%c' in %s literal", *cursor,
                          lexer_base_name(base));
    if (cursor == first)
        return lexer_fail(lexer, lexer->line, cursor, "invalid %s literal", lexer_base_name(base));
    return cursor;
}

static const char *lex_optional_digits(Lexer *lexer, const char *cursor) {
    return byte_is(*cursor, BYTE_DIGIT) ? lex_digits(lexer, cursor, 10) : cursor;
}

/* exponent: ('e' | 'E') ['+' | '-'] digits. An `e` with nothing after it starts the next token: `1else`. */
static const char *lex_optional_exponent(Lexer *lexer, const char *cursor) {
    if ((*cursor | 0x20) != 'e')
        return cursor;
    bool has_sign = cursor[1] == '+' || cursor[1] == '-';
    if (byte_is(cursor[1 + has_sign], BYTE_DIGIT))
        return lex_digits(lexer, cursor + 1 + has_sign, 10);
    return has_sign ? lexer_fail(lexer, lexer->line, cursor + 2, "invalid decimal literal") : cursor;
}

/* decimal: [digits] ['.' [digits]] [exponent] ['j' | 'J'] */
static const char *lex_decimal(Lexer *lexer, const char *cursor) {
    cursor = lex_optional_digits(lexer, cursor);
    if (cursor && *cursor == '.')
        cursor = lex_optional_digits(lexer, cursor + 1);
    if (cursor)
        cursor = lex_optional_exponent(lexer, cursor);
    return cursor && (*cursor | 0x20) == 'j' ? cursor + 1 : cursor;
}

int lexer_number_base(const char *start) {
    char letter = *start == '0' ? start[1] | 0x20 : 0;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 10;
}

const char *lexer_base_name(int base) {
    return base == 16 ? "hexadecimal" : base == 8 ? "octal" : base == 2 ? "binary" : "decimal";
}

const char *lex_number(Lexer *lexer, const char *start) {
    int base = lexer_number_base(start);
    const char *end = base == 10 ? lex_decimal(lexer, start) : lex_digits(lexer, start + 2, base);
    if (end)
        lexer_add(lexer, TOKEN_NUMBER, start, end);
    return end;
}
