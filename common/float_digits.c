/* The shortest decimal that reads back as a given double, by Raffaello Giulietti's Schubfach method.
 *
 * The double and the two ends of its rounding interval are scaled by the power of ten that makes the interval
 * between 1 and 10 wide. It then holds at most one multiple of ten, which is the answer if it is there;
 * otherwise the answer is the nearest integer inside. Scaling is exact, so no table of powers is needed. */
#include "common/repr.h"

#include <float.h>
#include <math.h>

enum { LOWEST_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG, LARGEST_WORD_POWER_OF_FIVE = 27 };

/* In quarters. Each is rounded down and then made odd if that lost anything, which keeps comparisons with
 * even numbers exact. */
typedef struct {
    uint64_t low, middle, high;
} Interval;

static uint64_t power_of_five(int exponent) {
    uint64_t power = 1;
    for (uint64_t square = 5; exponent; exponent >>= 1, square *= square)
        if (exponent & 1)
            power *= square;
    return power;
}

static uint64_t scale_in_words(uint64_t value, int twos, uint64_t factor) {
    unsigned __int128 product = (unsigned __int128)value * factor;
    if (twos >= 0)
        return product << twos;
    return product >> -twos | (product << (128 + twos) != 0);
}

static uint64_t scale_in_gmp(uint64_t value, int twos, int fives) {
    mpz_t top, bottom;
    mpz_init_set_ui(top, 1);
    mpz_init_set_ui(bottom, 1);
    mpz_ui_pow_ui(fives < 0 ? bottom : top, 5, fives < 0 ? -fives : fives);
    mpz_ptr shifted = twos < 0 ? bottom : top;
    mpz_mul_2exp(shifted, shifted, twos < 0 ? -twos : twos);
    mpz_mul_ui(top, top, value);
    mpz_tdiv_qr(top, bottom, top, bottom);
    uint64_t scaled = mpz_get_ui(top) | (mpz_sgn(bottom) != 0);
    mpz_clears(top, bottom, NULL);
    return scaled;
}

/* Multiplies by 2^twos * 5^fives. Words suffice from about 1e-11 to 1e17. */
static Interval scale(Interval exact, int twos, int fives) {
    if (fives < 0 || fives > LARGEST_WORD_POWER_OF_FIVE)
        return (Interval){scale_in_gmp(exact.low, twos, fives), scale_in_gmp(exact.middle, twos, fives),
                          scale_in_gmp(exact.high, twos, fives)};
    uint64_t factor = power_of_five(fives);
    return (Interval){scale_in_words(exact.low, twos, factor), scale_in_words(exact.middle, twos, factor),
                      scale_in_words(exact.high, twos, factor)};
}

static bool holds(Interval interval, uint64_t integer) {
    return interval.low <= 4 * integer && 4 * integer <= interval.high;
}

static uint64_t shortest_within(Interval interval) {
    uint64_t below = interval.middle / 4, round = below - below % 10;
    if (below >= 10 && holds(interval, round) != holds(interval, round + 10))
        return holds(interval, round) ? round : round + 10;
    if (holds(interval, below) != holds(interval, below + 1))
        return holds(interval, below) ? below : below + 1;
    uint64_t half = 4 * below + 2;
    return below + (interval.middle > half || (interval.middle == half && below % 2));
}

static FloatDigits digits_of(uint64_t integer, int tens) {
    for (; integer % 10000 == 0; integer /= 10000)
        tens += 4;
    for (; integer % 10 == 0; integer /= 10)
        tens++;
    char scratch[FLOAT_MAX_DIGITS], *first = scratch + FLOAT_MAX_DIGITS;
    for (; integer; integer /= 10)
        *--first = '0' + integer % 10;
    FloatDigits result = {.count = scratch + FLOAT_MAX_DIGITS - first};
    memcpy(result.digits, first, result.count);
    result.point = result.count + tens;
    return result;
}

FloatDigits float_shortest_digits(double value) {
    if (value == 0)
        return (FloatDigits){"0", 1, 1};
    const uint64_t hidden_bit = UINT64_C(1) << (DBL_MANT_DIG - 1);
    uint64_t bits;
    value = fabs(value);
    memcpy(&bits, &value, sizeof bits);
    int biased = bits / hidden_bit;
    uint64_t significand = bits % hidden_bit + (biased ? hidden_bit : 0);
    int twos = LOWEST_EXPONENT + (biased ? biased - 1 : 0);

    /* Below a power of two, the doubles are twice as dense. */
    bool lopsided = significand == hidden_bit && twos > LOWEST_EXPONENT;
    /* floor(log10(the interval's width)), with log10(2) and log10(4/3) in 22-bit fixed point. */
    int tens = (twos * 1262611 - (lopsided ? 524031 : 0)) >> 22;
    Interval exact = {4 * significand - 2 + lopsided, 4 * significand, 4 * significand + 2};
    Interval scaled = scale(exact, twos - tens, -tens);
    /* A tie is read as the even neighbour, so an odd one does not own its ends. */
    scaled.low += significand % 2;
    scaled.high -= significand % 2;
    return digits_of(shortest_within(scaled), tens);
}
