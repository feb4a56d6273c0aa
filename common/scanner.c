/* The scanner's rarer cases, which are not worth inlining. */
#include "common/scanner.h"

#include "common/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <unistr.h>

enum { MOST_DIGITS = 18, ESCAPE_DIGITS = 4 };

int64_t scanner_any_integer(Scanner *scanner) {
    bool negative = scanner_take(scanner, TEXT("-"));
    const char *digits = scanner->at;
    scanner_require(scanner, *digits >= '1' && *digits <= '9');
    int64_t value = 0;
    for (; isdigit((uint8_t)*scanner->at); scanner->at++) {
        scanner_require(scanner, scanner->at - digits < MOST_DIGITS);
        value = 10 * value + (*scanner->at - '0');
    }
    return negative ? -value : value;
}

static const char *find_closing_quote(Scanner *scanner, const char *at) {
    while (*(at = scanner_plain_end(at)) != '"') {
        scanner_require(scanner, (uint8_t)*at >= ' ');
        at += *at == '\\' && (at[1] == '"' || at[1] == '\\') ? 2 : 1;
    }
    return at;
}

static uint32_t take_escape(Scanner *scanner) {
    char letter = scanner->at[1];
    scanner->at += 2;
    for (size_t i = 0; i < sizeof ESCAPE_LETTERS - 1; i++)
        if (letter == ESCAPE_LETTERS[i])
            return ESCAPE_BYTES[i];

    char digits[ESCAPE_DIGITS + 1] = {0};
    memcpy(digits, scanner->at, ESCAPE_DIGITS);
    scanner_require(scanner, letter == 'u' && strspn(digits, "0123456789abcdef") == ESCAPE_DIGITS);
    scanner->at += ESCAPE_DIGITS;
    uint32_t point = strtoul(digits, NULL, 16);
    scanner_require(scanner, !unicode_is_surrogate(point));
    return point;
}

static uint32_t take_character(Scanner *scanner) {
    ucs4_t point;
    int length = u8_mbtoucr(&point, (const uint8_t *)scanner->at, UTF8_MAX_LENGTH);
    scanner_require(scanner, length > 0 && !layout_needs_number(point));
    scanner->at += length;
    return point;
}

Text scanner_escaped_text(Scanner *scanner, Arena *arena) {
    if (scanner_take(scanner, TEXT("\"\\n\"")))
        return TEXT("\n");
    const char *end = find_closing_quote(scanner, ++scanner->at);
    char *text = arena_allocate(arena, end - scanner->at), *out = text;
    for (;;) {
        const char *special = scanner_plain_end(scanner->at);
        out = mempcpy(out, scanner->at, special - scanner->at);
        scanner->at = special;
        if (special == end)
            break;
        out += utf8_encode(out, *special == '\\' ? take_escape(scanner) : take_character(scanner));
    }
    scanner->at++;
    return (Text){text, out - text};
}
