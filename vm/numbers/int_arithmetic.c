/* Arithmetic on ints. Operands of a limb or two are worked in 128 bits, as hash functions need; longer ones
 * by GMP's mpn functions, which write straight into the result. */
#include "common/number.h"
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"

#include <float.h>

typedef unsigned __int128 Wide;

int int_compare(Value left, Value right) {
    if (are_small_ints(left, right))
        return (small_int_value(left) > small_int_value(right)) -
               (small_int_value(left) < small_int_value(right));
    Operand first, second;
    operand_of_int(&first, left);
    operand_of_int(&second, right);
    int order = first.negative != second.negative ? 1 : operand_compare_magnitudes(&first, &second);
    return first.negative ? -order : order;
}

Value int_negative(Value value) {
    Operand operand;
    operand_of_int(&operand, value);
    return limbs_copy(operand.limbs, operand.length, !operand.negative);
}

Value int_absolute(Value value) {
    return int_sign(value) < 0 ? int_negative(value) : int_exact(value);
}

static NEVER_INLINE Value add_long(const Operand *left, const Operand *right) {
    if (operand_compare_magnitudes(left, right) < 0)
        return add_long(right, left);
    size_t length = left->length;
    BigInt *result = limbs_allocate(length + 1);
    result->limbs[length] = (left->negative == right->negative ? mpn_add : mpn_sub)(
        result->limbs, left->limbs, length, right->limbs, right->length);
    return limbs_finish(result, length + 1, left->negative);
}

static ALWAYS_INLINE Value add(Value left, Value right, bool subtracting) {
    Operand first, second;
    if (!operand_read(&first, left) || !operand_read(&second, right))
        return NOT_IMPLEMENTED;
    second.negative ^= subtracting;
    if (first.length <= 2 && second.length <= 2) {
        Wide x = operand_wide(&first), y = operand_wide(&second), sum;
        if (first.negative != second.negative)
            return x >= y ? limbs_from_wide(x - y, first.negative) : limbs_from_wide(y - x, second.negative);
        if (!__builtin_add_overflow(x, y, &sum))
            return limbs_from_wide(sum, first.negative);
    }
    return add_long(&first, &second);
}

Value int_add(Value left, Value right) {
    return add(left, right, false);
}

Value int_subtract(Value left, Value right) {
    return add(left, right, true);
}

static NEVER_INLINE Value multiply_long(const Operand *left, const Operand *right) {
    if (left->length < right->length)
        return multiply_long(right, left);
    if (!right->length)
        return small_int(0);
    size_t length = left->length + right->length;
    BigInt *result = limbs_allocate(length);
    if (right->length == 1)
        result->limbs[left->length] = mpn_mul_1(result->limbs, left->limbs, left->length, right->limbs[0]);
    else if (left->limbs == right->limbs)
        mpn_sqr(result->limbs, left->limbs, left->length);
    else
        mpn_mul(result->limbs, left->limbs, left->length, right->limbs, right->length);
    return limbs_finish(result, length, left->negative != right->negative);
}

Value int_multiply(Value left, Value right) {
    Operand first, second;
    if (!operand_read(&first, left) || !operand_read(&second, right))
        return NOT_IMPLEMENTED;
    if (first.length <= 1 && second.length <= 1)
        return limbs_from_wide((Wide)first.limbs[0] * second.limbs[0], first.negative != second.negative);
    return multiply_long(&first, &second);
}

/* In all three, a NULL place means that the part is not wanted. Python rounds a quotient down, so where the
 * signs differ and something is left, it is one further from zero than that of the magnitudes. */

static ALWAYS_INLINE void divide_wide(const Operand *left, const Operand *right, Value *quotient,
                                      Value *remainder) {
    Wide x = operand_wide(left), y = operand_wide(right);
    Wide whole = (x | y) >> LIMB_BITS ? x / y : (uint64_t)x / (uint64_t)y, rest = x - whole * y;
    bool negative = left->negative != right->negative, rounds_away = negative && rest;
    if (quotient)
        *quotient = limbs_from_wide(whole + rounds_away, negative);
    if (remainder)
        *remainder = limbs_from_wide(rounds_away ? y - rest : rest, right->negative);
}

static NEVER_INLINE void divide_long(const Operand *left, const Operand *right, Value *quotient,
                                     Value *remainder) {
    bool negative = left->negative != right->negative;
    if (!quotient && right->length == 1) {
        mp_limb_t rest = mpn_mod_1(left->limbs, left->length, right->limbs[0]);
        *remainder = limbs_from_wide(negative && rest ? right->limbs[0] - rest : rest, right->negative);
        return;
    }
    size_t length = left->length < right->length ? 1 : left->length - right->length + 2;
    BigInt *whole = limbs_allocate(length), *rest = limbs_allocate(right->length);
    whole->limbs[length - 1] = 0;
    if (left->length < right->length) {
        mpn_zero(rest->limbs, right->length);
        mpn_copyi(rest->limbs, left->limbs, left->length);
    } else {
        mpn_tdiv_qr(whole->limbs, rest->limbs, 0, left->limbs, left->length, right->limbs, right->length);
    }
    if (negative && !mpn_zero_p(rest->limbs, right->length)) {
        mpn_add_1(whole->limbs, whole->limbs, length, 1);
        mpn_sub_n(rest->limbs, right->limbs, rest->limbs, right->length);
    }
    if (quotient)
        *quotient = limbs_finish(whole, length, negative);
    else
        release_object(whole);
    if (remainder)
        *remainder = limbs_finish(rest, right->length, right->negative);
    else
        release_object(rest);
}

/* Gives ABSENT if it has divided, and otherwise what the slot should return. */
static ALWAYS_INLINE Value divide(Value left, Value right, Value *quotient, Value *remainder) {
    Operand first, second;
    if (!operand_read(&first, left) || !operand_read(&second, right))
        return NOT_IMPLEMENTED;
    if (!second.length)
        return raise_error(&ZeroDivisionError,
                           quotient ? "integer division or modulo by zero" : "integer modulo by zero");
    if (first.length <= 2 && second.length <= 2)
        divide_wide(&first, &second, quotient, remainder);
    else
        divide_long(&first, &second, quotient, remainder);
    return ABSENT;
}

Value int_floor_divide(Value left, Value right) {
    Value quotient = ABSENT, refusal = divide(left, right, &quotient, NULL);
    return refusal ? refusal : quotient;
}

Value int_remainder(Value left, Value right) {
    Value remainder = ABSENT, refusal = divide(left, right, NULL, &remainder);
    return refusal ? refusal : remainder;
}

Value int_divmod(Value left, Value right) {
    Value quotient = ABSENT, remainder = ABSENT, refusal = divide(left, right, &quotient, &remainder);
    return refusal ? refusal : tuple_pair_taking(quotient, remainder);
}

Value int_divide_to_nearest(Value left, Value right) {
    OWNED Value parts = int_divmod(left, right);
    Value quotient = tuple_items(parts)[0], remainder = tuple_items(parts)[1];
    OWNED Value doubled = int_add(remainder, remainder);
    int order = int_compare(doubled, right);
    return int_add(quotient, small_int(order > 0 || (order == 0 && int_low_bits(quotient) & 1)));
}

static bool is_exact_as_double(Value value) {
    return is_small_int(value) && labs(small_int_value(value)) <= INT64_C(1) << DBL_MANT_DIG;
}

Value int_true_divide(Value left, Value right) {
    if (is_exact_as_double(left) && is_exact_as_double(right) && right != small_int(0))
        return float_from((double)small_int_value(left) / (double)small_int_value(right));
    if (!is_int(left) || !is_int(right))
        return NOT_IMPLEMENTED;
    IntView first, second;
    double quotient;
    NumberStatus status = number_big_true_divide(int_view(left, &first), int_view(right, &second), &quotient);
    if (status == NUMBER_ZERO_DIVISION)
        return raise_error(&ZeroDivisionError, "division by zero");
    if (status == NUMBER_OVERFLOW)
        return raise_error(&OverflowError, "integer division result too large for a float");
    return float_from(quotient);
}

/* False if it overflows. */
static bool power_in_word(int64_t base, int64_t exponent, int64_t *result) {
    for (*result = 1;;) {
        if (exponent & 1 && __builtin_mul_overflow(*result, base, result))
            return false;
        if (!(exponent >>= 1))
            return true;
        if (__builtin_mul_overflow(base, base, &base))
            return false;
    }
}

Value int_power(Value base, Value exponent) {
    if (!is_int(base) || !is_int(exponent))
        return NOT_IMPLEMENTED;
    if (int_sign(exponent) < 0)
        return float_type.slots.binary[NUMBER_POWER](base, exponent);
    int64_t word, times;
    if (are_small_ints(base, exponent) &&
        power_in_word(small_int_value(base), small_int_value(exponent), &word))
        return int_from(word);
    if (int_bit_length(base) <= 1) /* the powers of -1, 0 and 1 repeat */
        times = int_sign(exponent) ? 2 - (int64_t)(int_low_bits(exponent) & 1) : 0;
    else if (!int_to_int64(exponent, &times))
        times = INT64_MAX;
    if (!limbs_admit((Wide)int_bit_length(base) * times))
        return RAISED;
    IntView view;
    SCOPED_MPZ(result);
    mpz_pow_ui(result, int_view(base, &view), times);
    return int_from_mpz(result);
}

static uint64_t multiply_modulo(uint64_t left, uint64_t right, uint64_t modulus) {
    return modulus >> 32 ? (uint64_t)((Wide)left * right % modulus) : left * right % modulus;
}

static Value power_modulo_in_word(int64_t base, int64_t exponent, int64_t modulus) {
    uint64_t result = 1 % modulus;
    for (uint64_t square = number_int_modulo(base, modulus); exponent; exponent >>= 1) {
        if (exponent & 1)
            result = multiply_modulo(result, square, modulus);
        square = multiply_modulo(square, square, modulus);
    }
    return small_int((int64_t)result);
}

Value int_power_modulo(Value base, Value exponent, Value modulus) {
    if (modulus == NONE)
        return int_power(base, exponent);
    if (!is_int(base) || !is_int(exponent) || !is_int(modulus))
        return NOT_IMPLEMENTED;
    if (!int_sign(modulus))
        return raise_error(&ValueError, "pow() 3rd argument cannot be 0");
    if (are_small_ints(base, exponent) && is_small_int(modulus) && int_sign(exponent) >= 0 &&
        int_sign(modulus) > 0)
        return power_modulo_in_word(small_int_value(base), small_int_value(exponent),
                                    small_int_value(modulus));
    IntView views[3];
    mpz_srcptr number = int_view(base, &views[0]), divisor = int_view(modulus, &views[1]);
    SCOPED_MPZ(result);
    if (int_sign(exponent) < 0 && !mpz_invert(result, number, divisor))
        return raise_error(&ValueError, "base is not invertible for the given modulus");
    mpz_powm(result, number, int_view(exponent, &views[2]), divisor);
    mpz_fdiv_r(result, result, divisor);
    return int_from_mpz(result);
}
