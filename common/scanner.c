/* The scanner's rarer cases, which are not worth inlining. */
#include "common/scanner.h"

#include "common/unicode.h"

#include <stdlib.h>
#include <unistr.h>

enum { MOST_DIGITS = 18, ESCAPE_DIGITS = 4 };

/* A positive number without a leading zero. */
static ALWAYS_INLINE bool take_digits(const char **cursor, int64_t *value) {
    const char *start = *cursor, *at = start;
    uint64_t number = 0;
    for (; scanner_digit(*at) <= 9; at++)
        number = 10 * number + scanner_digit(*at);
    *cursor = at;
    *value = number;
    return at > start && at - start <= MOST_DIGITS && *start != '0';
}

int64_t scanner_any_integer(Scanner *scanner) {
    bool negative = scanner_take(scanner, TEXT("-"));
    int64_t value;
    scanner_require(scanner, take_digits(&scanner->at, &value));
    return negative ? -value : value;
}

bool scanner_learn_line(Scanner *scanner, const char *at) {
    const char *end = at;
    int64_t number;
    if (!take_digits(&end, &number) || !(end = scanner_after_comma(end, scanner->json)) ||
        (size_t)(end - at) > sizeof scanner->line.spelling)
        return false;
    memcpy(&scanner->line.spelling, at, sizeof scanner->line.spelling);
    scanner->line.length = end - at;
    scanner->line.mask = UINT64_MAX >> (64 - 8 * scanner->line.length);
    scanner->line.spelling &= scanner->line.mask;
    scanner->line.number = number;
    return true;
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
