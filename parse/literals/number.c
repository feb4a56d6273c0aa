/* Number literals. */
#include "parse/literals/literal.h"

#include "parse/mistakes/mistake.h"

#include <stdlib.h>

/* CPython's default for sys.get_int_max_str_digits(). */
enum { DEFAULT_MAX_DIGITS = 4300 };

/* Any number of this many decimal digits fits an int64_t. */
enum { SMALL_DIGITS = 18 };

static bool read_small_decimal(Text number, int64_t *value) {
    if (number.length > SMALL_DIGITS)
        return false;
    *value = 0;
    for (size_t i = 0; i < number.length; i++) {
        unsigned digit = number.bytes[i] - '0';
        if (digit > 9)
            return false;
        *value = *value * 10 + digit;
    }
    return true;
}

static char *without_underscores(Arena *arena, Text number) {
    char *digits = arena_allocate(arena, number.length + 1), *out = digits;
    for (size_t i = 0; i < number.length; i++)
        if (number.bytes[i] != '_')
            *out++ = number.bytes[i];
    *out = '\0';
    return digits;
}

static const Constant *read_integer(Arena *arena, const char *digits, int base) {
    mpz_t value;
    mpz_init_set_str(value, digits, base);
    const Constant *constant = constant_big_int(arena, value);
    mpz_clear(value);
    return constant;
}

static const Constant *read_decimal(Parser *parser, const char *digits) {
    size_t count = strlen(digits);
    int limit = parser->unit->options.max_int_digits ?: DEFAULT_MAX_DIGITS;
    if (count > (size_t)limit && digits[0] != '0') {
        int32_t line = parser->token->at.line;
        refuse(parser, (Span){line, -1, line, -1},
               "Exceeds the limit (%d digits) for integer string conversion: value has %zu digits; use "
               "sys.set_int_max_str_digits() to increase the limit - Consider hexadecimal for huge integer "
               "literals to avoid decimal conversion limits.",
               limit, count);
    }
    return read_integer(parser->arena, digits, 10);
}

const Constant *literal_number(Parser *parser) {
    Arena *arena = parser->arena;
    Text number = spelling_of(parser, parser->token);
    int64_t small;
    if (read_small_decimal(number, &small))
        return constant_int(arena, small);
    const char *digits = without_underscores(arena, number);
    switch (digits[1] | 0x20) {
    case 'x':
        return read_integer(arena, digits + 2, 16);
    case 'o':
        return read_integer(arena, digits + 2, 8);
    case 'b':
        return read_integer(arena, digits + 2, 2);
    default:
        if (strpbrk(digits, "jJ"))
            return constant_complex(arena, (Complex){0, strtod(digits, NULL)});
        return strpbrk(digits, ".eE") ? constant_float(arena, strtod(digits, NULL))
                                      : read_decimal(parser, digits);
    }
}
