/* The expected values are CPython 3.13's. */
#include "common/number.h"
#include "common/repr.h"
#include "tests/unit/support.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static void assert_float(double value, const char *expected) {
    SCOPED_BUFFER(out);
    repr_float(&out, value);
    ASSERT_TEXT(buffer_text(&out), text_from_string(expected));
}

static void assert_complex(Complex value, const char *expected) {
    SCOPED_BUFFER(out);
    repr_complex(&out, value);
    ASSERT_TEXT(buffer_text(&out), text_from_string(expected));
}

Test(repr, floats_at_the_edges_of_each_notation) {
    static const char *const texts[] = {
        "0.0",
        "-0.0",
        "0.1",
        "0.30000000000000004",
        "0.0001",
        "1e-05",
        "1000000000000000.0",
        "1e+16",
        "1e+23",
        "123456.789",
        "5e-324",
        "2.2250738585072014e-308",
        "1.7976931348623157e+308",
        "9007199254740992.0",
        "5.960464477539063e-08",
        "-inf",
        "nan",
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_float(strtod(texts[i], NULL), texts[i]);
}

Test(repr, digits_read_back_and_no_fewer_would) {
    Random random = {7};
    for (int i = 0; i < 20000; i++) {
        int exponent = i % 2 ? (int)random_below(&random, 2040) - 1074 : (int)random_below(&random, 100) - 95;
        double value = ldexp((double)(random_bits(&random) >> 11 | 1), exponent);
        FloatDigits number = float_shortest_digits(value);
        char text[40];
        snprintf(text, sizeof text, "0.%se%d", number.digits, number.point);
        bool reads_back = strtod(text, NULL) == value;
        snprintf(text, sizeof text, "%.*e", MAX(number.count - 2, 0), value);
        if (!reads_back || (number.count > 1 && strtod(text, NULL) == value))
            cr_assert_fail("%a", value);
    }
}

Test(number, floor_division_and_modulo_take_the_divisors_sign) {
    cr_assert(number_int_floor_divide(-7, 2) == -4 && number_int_modulo(-7, 2) == 1);
    cr_assert(number_int_floor_divide(7, -2) == -4 && number_int_modulo(7, -2) == -1);
    assert_float(number_float_floor_divide(1, 0.1), "9.0");
    assert_float(number_float_floor_divide(-1, INFINITY), "-1.0");
    assert_float(number_float_modulo(-1, 0.75), "0.5");
    assert_float(number_float_modulo(6, -3), "-0.0");
}

Test(number, powers_and_their_failures) {
    double real;
    cr_assert_eq(number_float_power(0, -1, &real), NUMBER_ZERO_DIVISION);
    cr_assert_eq(number_float_power(-8, 0.5, &real), NUMBER_IS_COMPLEX);
    cr_assert_eq(number_float_power(10, 400, &real), NUMBER_OVERFLOW);
    cr_assert(number_float_power(0, -INFINITY, &real) == NUMBER_OK && isinf(real));
    Complex result;
    cr_assert_eq(number_complex_power((Complex){1, 1}, (Complex){-2, 0}, &result), NUMBER_OK);
    assert_complex(result, "-0.5j");
    cr_assert_eq(number_complex_power((Complex){0, 1}, (Complex){0, 2}, &result), NUMBER_OK);
    assert_complex(result, "(0.04321391826377226+0j)");
    cr_assert_eq(number_complex_power((Complex){0, 0}, (Complex){0, 1}, &result), NUMBER_ZERO_DIVISION);
    cr_assert_eq(number_complex_divide((Complex){1e308, 1e308}, (Complex){1e308, 0}, &result), NUMBER_OK);
    assert_complex(result, "(1+1j)");
}

/* (left << left_shift) / (right << right_shift), or NaN for an overflow. */
static double quotient(long left, int left_shift, long right, int right_shift) {
    mpz_t top, bottom;
    mpz_init_set_si(top, left);
    mpz_init_set_si(bottom, right);
    mpz_mul_2exp(top, top, left_shift);
    mpz_mul_2exp(bottom, bottom, right_shift);
    double result;
    NumberStatus status = number_big_true_divide(top, bottom, &result);
    mpz_clears(top, bottom, NULL);
    return status == NUMBER_OK ? result : NAN;
}

Test(number, big_integers_round_to_even) {
    cr_assert_eq(quotient((1L << 53) + 1, 100, 1, 0), 0x1p153);
    cr_assert_eq(quotient((1L << 53) + 3, 100, -1, 0), -0x1.0000000000002p153);
    cr_assert_eq(quotient(1, 5000, 3, 5000), 1.0 / 3);
    cr_assert_eq(quotient(3, 0, 1, 1075), 0x1p-1073);
    cr_assert_eq(quotient(1, 0, 1, 1075), 0);
    cr_assert_eq(quotient((1L << 53) - 1, 971, 1, 0), DBL_MAX);
    cr_assert(isnan(quotient((1L << 54) - 1, 970, 1, 0)));
}

Test(number, hashes) {
    cr_assert_eq(number_hash_int(-1), -2);
    cr_assert_eq(number_hash_int(INT64_MIN), -4);
    cr_assert_eq(number_hash_float(-0x1p63), -4);
    cr_assert_eq(number_hash_float(0.1), 230584300921369408);
    cr_assert_eq(number_hash_complex((Complex){1, 2}), 2000007);
    cr_assert_eq(tuple_hash_finish(tuple_hash_add(tuple_hash_add(TUPLE_HASH_START, 1), 2), 2),
                 -3550055125485641917);
    cr_assert_eq(frozenset_hash_finish(frozenset_hash_add(frozenset_hash_add(0, 1), 2), 2),
                 -1826646154956904602);
}

Test(number, a_frozenset_iterates_as_pythons_does) {
    Arena arena = {0};
    ConstantList members = {0};
    for (int i = 0; i < 22; i++)
        LIST_PUSH(&arena, &members, constant_int(&arena, (i - 4) * 48));
    SCOPED_BUFFER(out);
    repr_constant(&out, constant_frozenset(&arena, members));
    ASSERT_TEXT(buffer_text(&out), TEXT("frozenset({0, 384, 768, 144, 528, -96, 288, 672, 48, 432, 816, "
                                        "-192, 192, 576, -48, 336, 720, 96, 480, -144, 240, 624})"));
    arena_free(&arena);
}
