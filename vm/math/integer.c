/* math's functions of ints, which GMP computes beyond a word. */
#include "vm/math/parts.h"
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"

#include <math.h>

static Value greatest_common_divisor(Value left, Value right) {
    if (are_small_ints(left, right)) {
        mp_limb_t first = labs(small_int_value(left)), second = labs(small_int_value(right));
        return int_from((int64_t)(first && second ? mpn_gcd_1(&first, 1, second) : first | second));
    }
    IntView first, second;
    SCOPED_MPZ(result);
    mpz_gcd(result, int_view(left, &first), int_view(right, &second));
    return int_from_mpz(result);
}

static Value least_common_multiple(Value left, Value right) {
    if (!int_sign(left) || !int_sign(right))
        return small_int(0);
    OWNED Value divisor = greatest_common_divisor(left, right);
    OWNED Value share = int_floor_divide(left, divisor);
    OWNED Value multiple = int_multiply(share, right);
    return int_absolute(multiple);
}

static ALWAYS_INLINE Value fold(const Argument *integers, BinarySlot combine, Value neutral) {
    OWNED Value result = neutral;
    for (size_t i = 0; i < integers->rest.count; i++) {
        OWNED Value number = value_to_index(integers->rest.values[i]);
        if (number == RAISED)
            return RAISED;
        replace_taking(&result, i ? combine(result, number) : int_absolute(number));
    }
    return value_move(&result);
}

FUNCTION(Math, gcd, REST("integers")) {
    return fold(args, greatest_common_divisor, small_int(0));
}

FUNCTION(Math, lcm, REST("integers")) {
    return fold(args, least_common_multiple, small_int(1));
}

FUNCTION(Math, isqrt, POSITIONAL(INT, "n")) {
    if (int_sign(args[0].value) < 0)
        return raise_error(&ValueError, "isqrt() argument must be nonnegative");
    if (is_small_int(args[0].value)) {
        int64_t number = small_int_value(args[0].value), root = (int64_t)sqrt((double)number);
        return small_int(root - (root * root > number));
    }
    IntView view;
    SCOPED_MPZ(root);
    mpz_sqrt(root, int_view(args[0].value, &view));
    return int_from_mpz(root);
}

/* Reads how many factors no larger than `largest` are to be multiplied, if their product can be held. */
static bool read_factor_count(Value count, Value largest, const char *name, int64_t *number) {
    if (!int_to_int64(count, number))
        return fail_with(&OverflowError, "%s not exceed %ld", name, INT64_MAX);
    return limbs_admit((unsigned __int128)int_bit_length(largest) * *number);
}

FUNCTION(Math, factorial, POSITIONAL(INT, "n")) {
    int64_t count;
    if (int_sign(args[0].value) < 0)
        return raise_error(&ValueError, "factorial() not defined for negative values");
    if (!read_factor_count(args[0].value, args[0].value, "factorial() argument should", &count))
        return RAISED;
    SCOPED_MPZ(product);
    mpz_fac_ui(product, count);
    return int_from_mpz(product);
}

static Value count_choices(Value total, Value chosen, bool ordered) {
    if (int_sign(total) < 0 || int_sign(chosen) < 0)
        return raise_error(&ValueError, "%c must be a non-negative integer", int_sign(total) < 0 ? 'n' : 'k');
    OWNED Value left_out = int_subtract(total, chosen);
    if (int_sign(left_out) < 0)
        return small_int(0);
    int64_t count, word;
    Value factors = !ordered && int_compare(left_out, chosen) < 0 ? left_out : chosen;
    if (!read_factor_count(factors, total, ordered ? "k must" : "min(n - k, k) must", &count))
        return RAISED;
    IntView view;
    SCOPED_MPZ(result);
    if (int_to_int64(total, &word))
        mpz_bin_uiui(result, word, count);
    else
        mpz_bin_ui(result, int_view(total, &view), count);
    if (ordered) {
        SCOPED_MPZ(orders);
        mpz_fac_ui(orders, count);
        mpz_mul(result, result, orders);
    }
    return int_from_mpz(result);
}

FUNCTION(Math, comb, POSITIONAL(INT, "n"), POSITIONAL(INT, "k")) {
    return count_choices(args[0].value, args[1].value, false);
}

FUNCTION(Math, perm, POSITIONAL(INT, "n"), POSITIONAL_OR(VALUE, "k", NONE)) {
    if (args[1].value == NONE)
        return Math_factorial(self, ARGUMENTS(args[0].value));
    OWNED Value chosen = value_to_index(args[1].value);
    return chosen == RAISED ? RAISED : count_choices(args[0].value, chosen, true);
}

const Member math_integer_functions[] = {
    NATIVE(Math, gcd),
    NATIVE(Math, lcm),
    NATIVE(Math, isqrt),
    NATIVE(Math, factorial),
    NATIVE(Math, comb),
    NATIVE(Math, perm),
    {0},
};
