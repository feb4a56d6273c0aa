/* Operators on constant numbers. Mixed operands are widened as Python widens them: int, float, complex. */
#include "common/number.h"
#include "compile/fold/value.h"

#include <math.h>

enum { LARGEST_PRODUCT_BITS = 128 };

static void clear_big(mpz_t *big) {
    mpz_clear(*big);
}

#define SCOPED_BIG(name)                                                                                     \
    __attribute__((cleanup(clear_big))) mpz_t name;                                                          \
    mpz_init(name)

static void set_big(mpz_ptr big, const Constant *value) {
    if (value->kind == CONSTANT_BIG_INT)
        mpz_set(big, value->big);
    else
        mpz_set_si(big, value->kind == CONSTANT_BOOL ? value->truth : value->integer);
}

static bool to_complex(const Constant *value, Complex *result) {
    *result = (Complex){0, 0};
    if (value->kind == CONSTANT_COMPLEX) {
        *result = value->complex_number;
    } else if (value->kind == CONSTANT_FLOAT) {
        result->real = value->real;
    } else {
        SCOPED_BIG(big);
        set_big(big, value);
        return number_big_to_double(big, &result->real) == NUMBER_OK;
    }
    return true;
}

static const Constant *complex_binary(Arena *arena, BinaryOp op, Complex left, Complex right) {
    Complex result;
    switch (op) {
    case NB_ADD:
        return constant_complex(arena, (Complex){left.real + right.real, left.imaginary + right.imaginary});
    case NB_SUBTRACT:
        return constant_complex(arena, (Complex){left.real - right.real, left.imaginary - right.imaginary});
    case NB_MULTIPLY:
        return constant_complex(arena, number_complex_multiply(left, right));
    case NB_TRUE_DIVIDE:
        return number_complex_divide(left, right, &result) == NUMBER_OK ? constant_complex(arena, result)
                                                                        : NULL;
    case NB_POWER:
        return number_complex_power(left, right, &result) == NUMBER_OK ? constant_complex(arena, result)
                                                                       : NULL;
    default:
        return NULL;
    }
}

static const Constant *float_power(Arena *arena, double base, double exponent) {
    double result;
    NumberStatus status = number_float_power(base, exponent, &result);
    if (status == NUMBER_IS_COMPLEX)
        return complex_binary(arena, NB_POWER, (Complex){base, 0}, (Complex){exponent, 0});
    return status == NUMBER_OK ? constant_float(arena, result) : NULL;
}

static const Constant *float_binary(Arena *arena, BinaryOp op, double left, double right) {
    switch (op) {
    case NB_ADD:
        return constant_float(arena, left + right);
    case NB_SUBTRACT:
        return constant_float(arena, left - right);
    case NB_MULTIPLY:
        return constant_float(arena, left * right);
    case NB_TRUE_DIVIDE:
        return right != 0 ? constant_float(arena, left / right) : NULL;
    case NB_FLOOR_DIVIDE:
        return right != 0 ? constant_float(arena, number_float_floor_divide(left, right)) : NULL;
    case NB_REMAINDER:
        return right != 0 ? constant_float(arena, number_float_modulo(left, right)) : NULL;
    case NB_POWER:
        return float_power(arena, left, right);
    default:
        return NULL;
    }
}

static const Constant *inexact_binary(Arena *arena, BinaryOp op, const Constant *left,
                                      const Constant *right) {
    Complex a, b;
    if (!to_complex(left, &a) || !to_complex(right, &b))
        return NULL;
    if (left->kind == CONSTANT_COMPLEX || right->kind == CONSTANT_COMPLEX)
        return complex_binary(arena, op, a, b);
    return float_binary(arena, op, a.real, b.real);
}

/* Whether the operator gives an int, and one that is sure to be small enough. */
static bool can_fold_to_int(BinaryOp op, mpz_srcptr left, mpz_srcptr right) {
    bool has_zero = !mpz_sgn(left) || !mpz_sgn(right);
    long left_bits = (long)mpz_sizeinbase(left, 2);
    switch (op) {
    case NB_MULTIPLY:
        return has_zero || left_bits + mpz_sizeinbase(right, 2) <= LARGEST_PRODUCT_BITS;
    case NB_POWER:
        return has_zero || mpz_cmp_si(right, LARGEST_PRODUCT_BITS / left_bits) <= 0;
    case NB_LSHIFT:
        return mpz_sgn(right) >= 0 && (has_zero || mpz_cmp_si(right, LARGEST_PRODUCT_BITS - left_bits) <= 0);
    case NB_RSHIFT:
        return mpz_sgn(right) >= 0;
    case NB_FLOOR_DIVIDE:
    case NB_REMAINDER:
        return mpz_sgn(right) != 0;
    default:
        return op != NB_MATRIX_MULTIPLY;
    }
}

static void apply_to_ints(BinaryOp op, mpz_ptr left, mpz_srcptr right) {
    static void (*const operations[BINARY_OP_COUNT])(mpz_ptr, mpz_srcptr, mpz_srcptr) = {
        [NB_ADD] = mpz_add,          [NB_SUBTRACT] = mpz_sub,
        [NB_MULTIPLY] = mpz_mul,     [NB_FLOOR_DIVIDE] = mpz_fdiv_q,
        [NB_REMAINDER] = mpz_fdiv_r, [NB_AND] = mpz_and,
        [NB_OR] = mpz_ior,           [NB_XOR] = mpz_xor,
    };
    /* A count beyond this shifts everything out, or is applied to zero. */
    unsigned long count = mpz_fits_uint_p(right) ? mpz_get_ui(right) : UINT32_MAX;
    if (op == NB_POWER)
        mpz_pow_ui(left, left, count);
    else if (op == NB_LSHIFT)
        mpz_mul_2exp(left, left, count);
    else if (op == NB_RSHIFT)
        mpz_fdiv_q_2exp(left, left, count);
    else
        operations[op](left, left, right);
}

const Constant *value_number_binary(Arena *arena, BinaryOp op, const Constant *left, const Constant *right) {
    if (!value_is_int(left) || !value_is_int(right))
        return inexact_binary(arena, op, left, right);
    SCOPED_BIG(a);
    SCOPED_BIG(b);
    set_big(a, left);
    set_big(b, right);
    if (op == NB_POWER && mpz_sgn(b) < 0)
        return inexact_binary(arena, op, left, right);
    if (op == NB_TRUE_DIVIDE) {
        double quotient;
        bool divides = mpz_sgn(b) && number_big_true_divide(a, b, &quotient) == NUMBER_OK;
        return divides ? constant_float(arena, quotient) : NULL;
    }
    if (!can_fold_to_int(op, a, b))
        return NULL;
    apply_to_ints(op, a, b);
    if (left->kind == CONSTANT_BOOL && right->kind == CONSTANT_BOOL &&
        (op == NB_AND || op == NB_OR || op == NB_XOR))
        return constant_bool(mpz_sgn(a));
    return constant_big_int(arena, a);
}

const Constant *value_number_unary(Arena *arena, UnaryOperator op, const Constant *operand) {
    if (value_is_int(operand)) {
        SCOPED_BIG(big);
        set_big(big, operand);
        if (op == OPERATOR_USub)
            mpz_neg(big, big);
        else if (op == OPERATOR_Invert)
            mpz_com(big, big);
        return constant_big_int(arena, big);
    }
    if (op != OPERATOR_USub)
        return op == OPERATOR_UAdd ? operand : NULL;
    if (operand->kind == CONSTANT_FLOAT)
        return constant_float(arena, -operand->real);
    return constant_complex(arena,
                            (Complex){-operand->complex_number.real, -operand->complex_number.imaginary});
}

bool value_numbers_equal(const Constant *left, const Constant *right) {
    if (value_is_int(right) && !value_is_int(left))
        return value_numbers_equal(right, left);
    Complex inexact_left, inexact_right;
    if (!value_is_int(left))
        return to_complex(left, &inexact_left) && to_complex(right, &inexact_right) &&
               inexact_left.real == inexact_right.real && inexact_left.imaginary == inexact_right.imaginary;
    SCOPED_BIG(exact_left);
    set_big(exact_left, left);
    if (!value_is_int(right))
        return to_complex(right, &inexact_right) && inexact_right.imaginary == 0 &&
               !isnan(inexact_right.real) && !mpz_cmp_d(exact_left, inexact_right.real);
    SCOPED_BIG(exact_right);
    set_big(exact_right, right);
    return !mpz_cmp(exact_left, exact_right);
}
