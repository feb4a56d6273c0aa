/* Says where a file is not in its encoding. Most often it was saved as Latin-1 with no coding line. */
#include "tokenize/encoding.h"

#include "tokenize/lexer.h"

static bool fail(Unit *unit, Span at, const char *preface, const char *codec, Text bytes, Utf8Fault fault) {
    if (fault.end - fault.start > 1)
        return unit_fail(unit, "SyntaxError", at, "%s'%s' codec can't decode bytes in position %zu-%zu: %s",
                         preface, codec, fault.start, fault.end - 1, fault.reason);
    return unit_fail(unit, "SyntaxError", at, "%s'%s' codec can't decode byte 0x%02x in position %zu: %s",
                     preface, codec, (uint8_t)bytes.bytes[fault.start], fault.start, fault.reason);
}

bool undecodable_in_codec(Unit *unit, const char *codec, Text bytes, size_t offset) {
    bool is_ascii = !strcmp(codec, "ascii");
    Utf8Fault fault = {offset, offset + 1,
                       is_ascii ? "ordinal not in range(128)" : "character maps to <undefined>"};
    return fail(unit, BEFORE_FIRST_LINE, "", is_ascii ? "ascii" : "charmap", bytes, fault);
}

/* CPython counts a byte column into a copy of the line in which each fault has become U+FFFD. */
static int32_t character_column(const char *line, int32_t byte_column) {
    Text rest = {line, strcspn(line, "\r\n")};
    int32_t column = 0;
    for (; byte_column > 0 && rest.length; column++) {
        Utf8Fault fault;
        Text next = {rest.bytes, MIN(utf8_sequence_length(*rest.bytes), rest.length)};
        bool is_valid = utf8_validate(next, UTF8_STRICT, &fault);
        size_t length = is_valid ? next.length : fault.end;
        byte_column -= is_valid ? length : utf8_encoded_length(UNICODE_REPLACEMENT);
        rest = (Text){rest.bytes + length, rest.length - length};
    }
    return column + (byte_column > 0);
}

/* What CPython decodes at once: a string's body, or in one with escapes each run of bytes beyond ASCII. */
static Text decoded_part(const Token *token, Text text, const char *bad) {
    if (token->type == TOKEN_NAME)
        return text;
    size_t prefix = token->type == TOKEN_STRING ? strcspn(text.bytes, "'\"") : 0;
    if (memchr(text.bytes, '\\', text.length) && !memchr(text.bytes, 'r', prefix) &&
        !memchr(text.bytes, 'R', prefix)) {
        const char *start = bad, *end = bad;
        while (start > text.bytes && start[-1] & 0x80)
            start--;
        while (*end & 0x80)
            end++;
        return (Text){start, end - start};
    }
    size_t quote = token->type != TOKEN_STRING ? 0 : text.bytes[prefix + 1] == text.bytes[prefix] ? 3 : 1;
    return (Text){text.bytes + prefix + quote, text.length - prefix - 2 * quote};
}

static bool fail_in_token(Unit *unit, const TokenList *list, const Token *token, const char *bad) {
    Text text = token_text(list, token), part = decoded_part(token, text, bad);
    const char *line = text.bytes - token->at.column;
    Span at = {token->at.line, character_column(line, token->at.column + 1), token->at.end_line,
               character_column(line, token->at.end_column + 1)};
    if (token->type == TOKEN_NAME)
        at = (Span){at.line, character_column(line, token->at.end_column), at.line, -1};
    Utf8Fault fault;
    utf8_validate(part, UTF8_STRICT, &fault);
    return fail(unit, at, "(unicode error) ", "utf-8", part, fault);
}

bool undecodable_in_utf8(Unit *unit, Text bytes, Utf8Fault fault) {
    TokenList list = {.text = bytes};
    lexer_run(unit, &list);
    FOR_EACH (token, list)
        if (fault.start - token->offset < token->length && token->type != TOKEN_COMMENT)
            return fail_in_token(unit, &list, token, bytes.bytes + fault.start);
    return fail(unit, NO_SPAN, "", "utf-8", bytes, fault);
}
