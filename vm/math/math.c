/* The math module, and its functions of one or two floats. libm computes; errors are read off the result. */
#include "vm/load/module.h"
#include "vm/math/parts.h"
#include "vm/runtime.h"

#include <float.h>
#include <math.h>

Value math_domain_error(void) {
    return raise_error(&ValueError, "math domain error");
}

Value math_range_error(void) {
    return raise_error(&OverflowError, "math range error");
}

/* A NaN that came from numbers is a domain error. An infinity that came from finite ones is one too, unless
 * it is an overflow. */
static NEVER_INLINE Value check_special(double result, double x, double y, bool overflows) {
    if (isnan(result) && !isunordered(x, y))
        return math_domain_error();
    if (isinf(result) && isfinite(x) && isfinite(y))
        return overflows ? math_range_error() : math_domain_error();
    return float_from(result);
}

static ALWAYS_INLINE Value checked(double result, double x, double y, bool overflows) {
    return LIKELY(isfinite(result)) ? float_from(result) : check_special(result, x, y, overflows);
}

static bool is_gamma_pole(double x) {
    return x <= 0 && x == floor(x);
}

static double unit_in_last_place(double x) {
    x = fabs(x);
    if (!isfinite(x))
        return x;
    return x == DBL_MAX ? x - nextafter(x, 0) : nextafter(x, INFINITY) - x;
}

/* The name, the result, and whether an infinite one is an overflow. */
#define FUNCTIONS_OF_X(X)                                                                                    \
    X(acos, acos(x), false)                                                                                  \
    X(acosh, acosh(x), false)                                                                                \
    X(asin, asin(x), false)                                                                                  \
    X(asinh, asinh(x), false)                                                                                \
    X(atan, atan(x), false)                                                                                  \
    X(atanh, atanh(x), false)                                                                                \
    X(cbrt, cbrt(x), false)                                                                                  \
    X(cos, cos(x), false)                                                                                    \
    X(cosh, cosh(x), true)                                                                                   \
    X(erf, erf(x), false)                                                                                    \
    X(erfc, erfc(x), false)                                                                                  \
    X(exp, exp(x), true)                                                                                     \
    X(exp2, exp2(x), true)                                                                                   \
    X(expm1, expm1(x), true)                                                                                 \
    X(fabs, fabs(x), false)                                                                                  \
    X(gamma, math_gamma(x), !is_gamma_pole(x))                                                               \
    X(lgamma, math_log_gamma(x), !is_gamma_pole(x))                                                          \
    X(log1p, log1p(x), false)                                                                                \
    X(sin, sin(x), false)                                                                                    \
    X(sinh, sinh(x), true)                                                                                   \
    X(sqrt, sqrt(x), false)                                                                                  \
    X(tan, tan(x), false)                                                                                    \
    X(tanh, tanh(x), false)                                                                                  \
    X(ulp, unit_in_last_place(x), false)

#define FUNCTIONS_OF_X_AND_Y(X)                                                                              \
    X(atan2, atan2(x, y), false)                                                                             \
    X(copysign, copysign(x, y), false)                                                                       \
    X(fmod, fmod(x, y), false)                                                                               \
    X(pow, pow(x, y), x != 0)                                                                                \
    X(remainder, remainder(x, y), false)

#define DEFINE_OF_X(name, result, overflows)                                                                 \
    FUNCTION(Math, name, POSITIONAL(REAL, "x")) {                                                            \
        double x = args[0].real;                                                                             \
        return checked(result, x, 0, overflows);                                                             \
    }
#define DEFINE_OF_X_AND_Y(name, result, overflows)                                                           \
    FUNCTION(Math, name, POSITIONAL(REAL, "x"), POSITIONAL(REAL, "y")) {                                     \
        double x = args[0].real, y = args[1].real;                                                           \
        return checked(result, x, y, overflows);                                                             \
    }

FUNCTIONS_OF_X(DEFINE_OF_X)
FUNCTIONS_OF_X_AND_Y(DEFINE_OF_X_AND_Y)

FUNCTION(Math, degrees, POSITIONAL(REAL, "x")) {
    return float_from(args[0].real * (180 / M_PI));
}

FUNCTION(Math, radians, POSITIONAL(REAL, "x")) {
    return float_from(args[0].real * (M_PI / 180));
}

FUNCTION(Math, isfinite, POSITIONAL(REAL, "x")) {
    return bool_from(isfinite(args[0].real));
}

FUNCTION(Math, isinf, POSITIONAL(REAL, "x")) {
    return bool_from(isinf(args[0].real));
}

FUNCTION(Math, isnan, POSITIONAL(REAL, "x")) {
    return bool_from(isnan(args[0].real));
}

Value math_is_close(double distance, double magnitude, double relative, double absolute) {
    if (relative < 0 || absolute < 0)
        return raise_error(&ValueError, "tolerances must be non-negative");
    return bool_from(distance == 0 || distance <= relative * magnitude || distance <= absolute);
}

FUNCTION(Math, isclose, NAMED(REAL, "a"), NAMED(REAL, "b"), KEYWORD_OR(REAL, "rel_tol", 1e-9),
         KEYWORD_OR(REAL, "abs_tol", 0)) {
    double a = args[0].real, b = args[1].real;
    double distance = a == b ? 0 : isinf(a) || isinf(b) ? NAN : fabs(a - b);
    return math_is_close(distance, fmax(fabs(a), fabs(b)), args[2].real, args[3].real);
}

/* An int too large for a float is split into a fraction and a power of two. */
static ALWAYS_INLINE Value logarithm(Value value, double (*function)(double)) {
    double x;
    if (is_small_float(value)) {
        x = small_float_value(value);
    } else if (is_int(value) && int_sign(value) <= 0) {
        return math_domain_error();
    } else if (is_int(value) && !int_to_double(value, &x)) {
        error_clear();
        int64_t bits = (int64_t)int_bit_length(value);
        OWNED Value scale = int_shift_left(small_int(1), small_int(bits));
        if (scale == RAISED)
            return RAISED;
        int carry;
        x = frexp(small_float_value(int_true_divide(value, scale)), &carry);
        return float_from(function(x) + function(2) * (double)(bits + carry));
    } else if (!is_int(value) && !value_to_double(value, &x)) {
        return RAISED;
    }
    return checked(function(x), x, 0, false);
}

FUNCTION(Math, log, POSITIONAL(VALUE, "x"), POSITIONAL_OR(VALUE, "base", ABSENT)) {
    OWNED Value natural = logarithm(args[0].value, log);
    if (natural == RAISED || !args[1].value)
        return value_move(&natural);
    OWNED Value of_base = logarithm(args[1].value, log);
    return of_base == RAISED ? RAISED : operate(NUMBER_TRUE_DIVIDE, natural, of_base);
}

FUNCTION(Math, log2, POSITIONAL(VALUE, "x")) {
    return logarithm(args[0].value, log2);
}

FUNCTION(Math, log10, POSITIONAL(VALUE, "x")) {
    return logarithm(args[0].value, log10);
}

/* By the value's own method, or as a float. ABSENT if it has no method and `function` is NULL. */
static NEVER_INLINE Value round_by_method(Value value, Value name, double (*function)(double)) {
    OWNED Value method = attribute_find_special(value, name);
    if (method)
        return method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
    double x;
    return !function ? ABSENT : value_to_double(value, &x) ? int_from_double(function(x)) : RAISED;
}

FUNCTION(Math, floor, POSITIONAL(VALUE, "x")) {
    Value x = args[0].value;
    return is_small_float(x) ? int_from_double(floor(small_float_value(x)))
                             : round_by_method(x, NAME("__floor__"), floor);
}

FUNCTION(Math, ceil, POSITIONAL(VALUE, "x")) {
    Value x = args[0].value;
    return is_small_float(x) ? int_from_double(ceil(small_float_value(x)))
                             : round_by_method(x, NAME("__ceil__"), ceil);
}

FUNCTION(Math, trunc, POSITIONAL(VALUE, "x")) {
    Value x = args[0].value;
    Value whole = is_small_float(x) ? int_from_double(small_float_value(x))
                                    : round_by_method(x, NAME("__trunc__"), NULL);
    return whole ? whole : raise_error(&TypeError, "type %T doesn't define __trunc__ method", x);
}

FUNCTION(Math, frexp, POSITIONAL(REAL, "x")) {
    int exponent = 0;
    double fraction = isfinite(args[0].real) ? frexp(args[0].real, &exponent) : args[0].real;
    return tuple_pair_taking(float_from(fraction), small_int(exponent));
}

FUNCTION(Math, ldexp, POSITIONAL(REAL, "x"), POSITIONAL(VALUE, "i")) {
    ptrdiff_t exponent;
    if (!is_int(args[1].value))
        return raise_error(&TypeError, "Expected an int as second argument to ldexp.");
    if (!value_to_size(args[1].value, NULL, &exponent))
        return RAISED;
    return checked(scalbln(args[0].real, exponent), args[0].real, 0, true);
}

FUNCTION(Math, modf, POSITIONAL(REAL, "x")) {
    double whole, fraction = modf(args[0].real, &whole);
    return tuple_pair_taking(float_from(fraction), float_from(whole));
}

FUNCTION(Math, fma, POSITIONAL(REAL, "x"), POSITIONAL(REAL, "y"), POSITIONAL(REAL, "z")) {
    double x = args[0].real, y = args[1].real, z = args[2].real, result = fma(x, y, z);
    if (isnan(result) && !isunordered(x, y) && !isnan(z))
        return raise_error(&ValueError, "invalid operation in fma");
    if (isinf(result) && isfinite(x) && isfinite(y) && isfinite(z))
        return raise_error(&OverflowError, "overflow in fma");
    return float_from(result);
}

/* Numbers the floats in order, with both zeros as 0. */
static int64_t float_ordinal(double x) {
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits < 0 ? INT64_MIN - bits : bits;
}

static double step_toward(double x, double y, uint64_t steps) {
    if (!steps || isunordered(x, y))
        return steps && !isnan(x) ? y : x;
    __int128 distance = (__int128)float_ordinal(y) - float_ordinal(x);
    if ((distance < 0 ? -distance : distance) <= steps)
        return y;
    int64_t ordinal =
        (int64_t)(distance < 0 ? (__int128)float_ordinal(x) - steps : (__int128)float_ordinal(x) + steps);
    int64_t bits = ordinal < 0 ? -ordinal : ordinal;
    double magnitude;
    memcpy(&magnitude, &bits, sizeof magnitude);
    return copysign(magnitude, ordinal ? (double)ordinal : x);
}

FUNCTION(Math, nextafter, POSITIONAL(REAL, "x"), POSITIONAL(REAL, "y"), KEYWORD_OR(VALUE, "steps", NONE)) {
    if (args[2].value == NONE)
        return float_from(nextafter(args[0].real, args[1].real));
    OWNED Value steps = value_to_index(args[2].value);
    if (steps == RAISED)
        return RAISED;
    if (int_sign(steps) < 0)
        return raise_error(&ValueError, "steps must be a non-negative integer");
    return float_from(step_toward(args[0].real, args[1].real,
                                  int_bit_length(steps) > 64 ? UINT64_MAX : int_low_bits(steps)));
}

#define LIST_FUNCTION(name, result, overflows) NATIVE(Math, name),

static const Member members[] = {
    NATIVE(Math, degrees),
    NATIVE(Math, radians),
    NATIVE(Math, isfinite),
    NATIVE(Math, isinf),
    NATIVE(Math, isnan),
    NATIVE(Math, isclose),
    NATIVE(Math, log),
    NATIVE(Math, log2),
    NATIVE(Math, log10),
    NATIVE(Math, floor),
    NATIVE(Math, ceil),
    NATIVE(Math, trunc),
    NATIVE(Math, frexp),
    NATIVE(Math, ldexp),
    NATIVE(Math, modf),
    NATIVE(Math, fma),
    NATIVE(Math, nextafter),
    MORE_MEMBERS(math_integer_functions),
    MORE_MEMBERS(math_vector_functions),
    FUNCTIONS_OF_X(LIST_FUNCTION) FUNCTIONS_OF_X_AND_Y(LIST_FUNCTION){0},
};

bool math_add_constants(Value module) {
    module_add_taking(module, "pi", float_from(M_PI));
    module_add_taking(module, "tau", float_from(2 * M_PI));
    module_add_taking(module, "e", float_from(M_E));
    module_add_taking(module, "inf", float_from(INFINITY));
    module_add_taking(module, "nan", float_from(NAN));
    return true;
}

NATIVE_MODULE(math, members, math_add_constants);
