/* Float, complex and big-integer arithmetic where Python's answer is not simply C's. */
#include "common/number.h"

#include <float.h>
#include <math.h>

static bool signs_differ(double left, double right) {
    return (left < 0) != (right < 0);
}

double number_float_modulo(double left, double right) {
    double rest = fmod(left, right);
    if (rest == 0)
        return copysign(0, right);
    return signs_differ(rest, right) ? rest + right : rest;
}

/* Not floor(left / right), whose quotient may round up to an integer: 1 // 0.1 is 9.0. */
double number_float_floor_divide(double left, double right) {
    double rest = fmod(left, right);
    double quotient = (left - rest) / right - (rest != 0 && signs_differ(rest, right));
    if (quotient == 0)
        return copysign(0, left / right);
    double whole = floor(quotient);
    return quotient - whole > 0.5 ? whole + 1 : whole;
}

NumberStatus number_float_power(double base, double exponent, double *result) {
    bool finite = isfinite(base) && isfinite(exponent);
    if (finite && base == 0 && exponent < 0)
        return NUMBER_ZERO_DIVISION;
    if (finite && base < 0 && exponent != floor(exponent))
        return NUMBER_IS_COMPLEX;
    *result = isnan(base) && exponent != 0 ? base : pow(base, exponent); /* pow may change a NaN's sign */
    return finite && isinf(*result) ? NUMBER_OVERFLOW : NUMBER_OK;
}

/* Smith's method: scaling by the divisor's larger part avoids needless overflow. */
NumberStatus number_complex_divide(Complex left, Complex right, Complex *result) {
    if (right.real == 0 && right.imaginary == 0)
        return NUMBER_ZERO_DIVISION;
    if (isnan(right.real) || isnan(right.imaginary)) {
        *result = (Complex){NAN, NAN};
    } else if (fabs(right.real) >= fabs(right.imaginary)) {
        double slope = right.imaginary / right.real, scale = right.real + right.imaginary * slope;
        *result = (Complex){(left.real + left.imaginary * slope) / scale,
                            (left.imaginary - left.real * slope) / scale};
    } else {
        double slope = right.real / right.imaginary, scale = right.real * slope + right.imaginary;
        *result = (Complex){(left.real * slope + left.imaginary) / scale,
                            (left.imaginary * slope - left.real) / scale};
    }
    return NUMBER_OK;
}

static NumberStatus power_by_squaring(Complex base, int exponent, Complex *result) {
    const Complex one = {1, 0};
    *result = one;
    for (int bits = exponent < 0 ? -exponent : exponent; bits; bits >>= 1) {
        if (bits & 1)
            *result = number_complex_multiply(*result, base);
        base = number_complex_multiply(base, base);
    }
    return exponent > 0 ? NUMBER_OK : number_complex_divide(one, *result, result);
}

static NumberStatus power_in_polar_form(Complex base, Complex exponent, Complex *result) {
    if (base.real == 0 && base.imaginary == 0) {
        *result = (Complex){0, 0};
        return exponent.imaginary != 0 || exponent.real < 0 ? NUMBER_ZERO_DIVISION : NUMBER_OK;
    }
    double radius = hypot(base.real, base.imaginary), angle = atan2(base.imaginary, base.real);
    double new_radius = pow(radius, exponent.real), new_angle = angle * exponent.real;
    if (exponent.imaginary != 0) {
        new_radius *= exp(-angle * exponent.imaginary);
        new_angle += exponent.imaginary * log(radius);
    }
    *result = (Complex){new_radius * cos(new_angle), new_radius * sin(new_angle)};
    /* CPython words the domain error of cos(inf) as a division by zero. */
    return isinf(new_angle) ? NUMBER_ZERO_DIVISION : NUMBER_OK;
}

NumberStatus number_complex_power(Complex base, Complex exponent, Complex *result) {
    enum { LARGEST_EXPONENT_BY_SQUARING = 100 };
    bool by_squaring = exponent.imaginary == 0 && exponent.real == floor(exponent.real) &&
                       fabs(exponent.real) <= LARGEST_EXPONENT_BY_SQUARING;
    NumberStatus status = by_squaring ? power_by_squaring(base, (int)exponent.real, result)
                                      : power_in_polar_form(base, exponent, result);
    return status == NUMBER_OK && (isinf(result->real) || isinf(result->imaginary)) ? NUMBER_OVERFLOW
                                                                                    : status;
}

static long bit_length(mpz_srcptr value) {
    return (long)mpz_sizeinbase(value, 2);
}

/* The magnitude's bits from `lowest` up, as many as fit a word. */
static uint64_t bits_from(mpz_srcptr value, long lowest) {
    static_assert(GMP_NUMB_BITS == 64, "a limb is a word");
    unsigned __int128 upper = mpz_getlimbn(value, lowest / 64 + 1);
    return (upper << 64 | mpz_getlimbn(value, lowest / 64)) >> lowest % 64;
}

/* Rounds value * 2^scale, where `value` is not zero. */
static NumberStatus round_to_double(mpz_srcptr value, long scale, double *result) {
    if (bit_length(value) + scale > DBL_MAX_EXP)
        return NUMBER_OVERFLOW;
    long dropped = bit_length(value) - DBL_MANT_DIG;
    if (dropped + scale < DBL_MIN_EXP - DBL_MANT_DIG) /* a subnormal keeps fewer bits */
        dropped = DBL_MIN_EXP - DBL_MANT_DIG - scale;
    if (dropped < 0)
        dropped = 0;
    uint64_t kept = bits_from(value, dropped);
    if (dropped && bits_from(value, dropped - 1) & 1)
        kept += kept & 1 || (long)mpz_scan1(value, 0) < dropped - 1;
    *result = copysign(scalbln((double)kept, dropped + scale), mpz_sgn(value));
    return isinf(*result) ? NUMBER_OVERFLOW : NUMBER_OK;
}

NumberStatus number_big_to_double(mpz_srcptr value, double *result) {
    *result = 0;
    return mpz_sgn(value) ? round_to_double(value, 0, result) : NUMBER_OK;
}

NumberStatus number_big_true_divide(mpz_srcptr left, mpz_srcptr right, double *result) {
    if (!mpz_sgn(right))
        return NUMBER_ZERO_DIVISION;
    if (!mpz_sgn(left)) {
        *result = copysign(0, mpz_sgn(right));
        return NUMBER_OK;
    }
    /* Two bits beyond a double's, the last set if there is a remainder, round as the exact quotient does. */
    long scale = bit_length(left) - bit_length(right) - (DBL_MANT_DIG + 2);
    mpz_t quotient, rest;
    mpz_inits(quotient, rest, NULL);
    mpz_mul_2exp(quotient, left, scale < 0 ? -scale : 0);
    mpz_mul_2exp(rest, right, scale < 0 ? 0 : scale);
    mpz_tdiv_qr(quotient, rest, quotient, rest);
    mpz_abs(quotient, quotient);
    if (mpz_sgn(rest))
        mpz_setbit(quotient, 0);
    NumberStatus status = round_to_double(quotient, scale, result);
    if (status == NUMBER_OK && mpz_sgn(left) != mpz_sgn(right))
        *result = -*result;
    mpz_clears(quotient, rest, NULL);
    return status;
}
