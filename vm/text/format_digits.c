/* The correctly rounded decimal digits of a double, and their fixed and scientific layouts.
 *
 * A double is an integer times a power of two, so scaling it by a power of ten is exact in integers. Two
 * words hold that for everyday numbers, and GMP for the rest. */
#include "common/repr.h"
#include "vm/text/format_spec.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    MOST_DECIMALS = DBL_MANT_DIG - DBL_MIN_EXP, /* beyond these, every digit is zero */
    MOST_SIGNIFICANT_DIGITS = 767,              /* likewise */
    LARGEST_WORD_POWER_OF_FIVE = 27,
};

/* The number 0.DIGITS * 10^point. Digits outside `count` are zeros. */
typedef struct {
    int count, point;
    char digits[DBL_MAX_10_EXP + MOST_DECIMALS + 4];
} Decimal;

static bool round_in_words(uint64_t significand, int twos, int fives, int64_t *rounded) {
    if (fives < 0 || fives > LARGEST_WORD_POWER_OF_FIVE || twos >= 0 || twos < -127)
        return false;
    uint64_t factor = 1;
    while (fives--)
        factor *= 5;
    unsigned __int128 scaled = (unsigned __int128)significand * factor,
                      half = (unsigned __int128)1 << (-twos - 1);
    unsigned __int128 nearest = (scaled + half - 1 + (scaled >> -twos & 1)) >> -twos;
    *rounded = (int64_t)nearest;
    return nearest <= INT64_MAX;
}

static int round_in_gmp(uint64_t significand, int twos, int fives, char *digits) {
    mpz_t top, bottom, rest;
    mpz_init_set_ui(top, 1);
    mpz_init_set_ui(bottom, 1);
    mpz_init(rest);
    mpz_ui_pow_ui(fives < 0 ? bottom : top, 5, abs(fives));
    mpz_ptr shifted = twos < 0 ? bottom : top;
    mpz_mul_2exp(shifted, shifted, abs(twos));
    mpz_mul_ui(top, top, significand);
    mpz_tdiv_qr(top, rest, top, bottom);
    mpz_mul_2exp(rest, rest, 1);
    int past_half = mpz_cmp(rest, bottom);
    mpz_add_ui(top, top, past_half > 0 || (past_half == 0 && mpz_odd_p(top)));
    mpz_get_str(digits, 10, top);
    mpz_clears(top, bottom, rest, NULL);
    return (int)strlen(digits);
}

/* To the nearest multiple of 10^-decimals, with ties to even. */
static void round_to_decimals(Decimal *decimal, double magnitude, int decimals) {
    int twos;
    uint64_t significand = (uint64_t)(frexp(magnitude, &twos) * 0x1p53);
    twos += decimals - DBL_MANT_DIG;
    int64_t rounded;
    if (round_in_words(significand, twos, decimals, &rounded))
        decimal->count = (int)(text_put_integer(decimal->digits, rounded) - decimal->digits);
    else
        decimal->count = round_in_gmp(significand, twos, decimals, decimal->digits);
    decimal->point = decimal->count - decimals;
}

static void round_to_digits(Decimal *decimal, double magnitude, size_t wanted) {
    int count = (int)MIN(wanted, MOST_SIGNIFICANT_DIGITS);
    if (magnitude == 0) {
        round_to_decimals(decimal, 0, 0);
        return;
    }
    /* The guess is right or one too low, and rounding may carry into another digit. */
    int point = (int)floor(ilogb(magnitude) * (M_LN2 / M_LN10)) + 1;
    do
        round_to_decimals(decimal, magnitude, count - point++);
    while (decimal->count > count);
}

static void take_shortest(Decimal *decimal, double magnitude) {
    FloatDigits shortest = float_shortest_digits(magnitude);
    memcpy(decimal->digits, shortest.digits, sizeof shortest.digits);
    decimal->count = shortest.count;
    decimal->point = shortest.point;
}

/* Appends `count` digits from the position `first`, which may lie before the first digit. */
static void append_digits(Buffer *out, const Decimal *decimal, ptrdiff_t first, size_t count) {
    char *digits = buffer_reserve(out, count);
    for (size_t i = 0; i < count; i++)
        digits[i] = first + i < (size_t)decimal->count ? decimal->digits[first + i] : '0';
    out->length += count;
}

static void append_fixed(Buffer *out, const Decimal *decimal, int point, size_t decimals, bool alternate) {
    append_digits(out, decimal, MIN(point - 1, 0), MAX(point, 1));
    if (decimals || alternate)
        buffer_append_byte(out, '.');
    append_digits(out, decimal, point, decimals);
}

static void append_scientific(Buffer *out, const Decimal *decimal, size_t decimals, bool alternate,
                              char type) {
    append_fixed(out, decimal, 1, decimals, alternate);
    int exponent = decimal->point - 1;
    buffer_append_byte(out, ascii_is_upper(type) ? 'E' : 'e');
    buffer_append_byte(out, exponent < 0 ? '-' : '+');
    if (abs(exponent) < 10)
        buffer_append_byte(out, '0');
    buffer_append_integer(out, abs(exponent));
}

static void append_general(Buffer *out, double magnitude, char type, int precision, bool alternate,
                           bool keep_point) {
    enum { LOWEST_FIXED_POINT = -3, HIGHEST_REPR_POINT = 16 };
    Decimal decimal;
    precision = MAX(precision, 1);
    if (type == 'r')
        take_shortest(&decimal, magnitude);
    else
        round_to_digits(&decimal, magnitude, precision);
    while (decimal.count > 1 && decimal.digits[decimal.count - 1] == '0')
        decimal.count--;
    ptrdiff_t shown = alternate && type != 'r' ? precision : decimal.count;
    int highest_point = type == 'r' ? HIGHEST_REPR_POINT : precision - keep_point;
    if (decimal.point < LOWEST_FIXED_POINT || decimal.point > highest_point)
        append_scientific(out, &decimal, shown - 1, alternate, type);
    else
        append_fixed(out, &decimal, decimal.point, MAX(shown - decimal.point, keep_point), alternate);
}

void format_float_magnitude(Buffer *out, double magnitude, char type, int precision, bool alternate,
                            bool keep_point) {
    Decimal decimal;
    if (!isfinite(magnitude)) {
        buffer_append_string(out, ascii_is_upper(type) ? (isnan(magnitude) ? "NAN" : "INF")
                                                       : (isnan(magnitude) ? "nan" : "inf"));
    } else if (type == 'f' || type == 'F' || type == '%') {
        round_to_decimals(&decimal, magnitude, MIN(precision, MOST_DECIMALS));
        append_fixed(out, &decimal, decimal.point, precision, alternate);
    } else if (type == 'e' || type == 'E') {
        round_to_digits(&decimal, magnitude, (size_t)precision + 1);
        append_scientific(out, &decimal, precision, alternate, type);
    } else {
        append_general(out, magnitude, type, precision, alternate, keep_point);
    }
    if (type == '%')
        buffer_append_byte(out, '%');
}
