/* The cmath module, on libm's complex functions, whose special values are those of C's Annex G. */
#include "common/number.h"
#include "vm/load/module.h"
#include "vm/math/parts.h"
#include "vm/runtime.h"

#include <complex.h>
#include <math.h>

typedef double complex (*ComplexFunction)(double complex z);

static bool has_nan(Complex z) {
    return isunordered(z.real, z.imaginary);
}

static bool has_infinity(Complex z) {
    return isinf(z.real) || isinf(z.imaginary);
}

static bool is_finite(Complex z) {
    return isfinite(z.real) && isfinite(z.imaginary);
}

static double magnitude(Complex z) {
    return hypot(z.real, z.imaginary);
}

/* As in math, errors are read off the result. */
static bool evaluate(ComplexFunction function, Value argument, bool overflows, Complex *result) {
    Complex z;
    if (!complex_convert(argument, &z))
        return false;
    double complex computed = function(__builtin_complex(z.real, z.imaginary));
    *result = (Complex){creal(computed), cimag(computed)};
    if (has_nan(*result) && !has_nan(z))
        return math_domain_error() != RAISED;
    if (has_infinity(*result) && is_finite(z))
        return (overflows ? math_range_error() : math_domain_error()) != RAISED;
    return true;
}

static double complex log_base_ten(double complex z) {
    double complex natural = clog(z);
    return __builtin_complex(creal(natural) / M_LN10, cimag(natural) / M_LN10);
}

/* C has since given these three one definite part where Python has none. */

static double complex arc_cosh(double complex z) {
    return creal(z) == 0 && isnan(cimag(z)) ? __builtin_complex(cimag(z), cimag(z)) : cacosh(z);
}

static double complex hyperbolic_tangent(double complex z) {
    return creal(z) == 0 && isnan(cimag(z)) ? __builtin_complex(cimag(z), cimag(z)) : ctanh(z);
}

static double complex tangent(double complex z) {
    return cimag(z) == 0 && isnan(creal(z)) ? __builtin_complex(creal(z), creal(z)) : ctan(z);
}

/* The name, the function, and whether an infinite result is an overflow. */
#define FUNCTIONS_OF_Z(X)                                                                                    \
    X(acos, cacos, false)                                                                                    \
    X(acosh, arc_cosh, false)                                                                                \
    X(asin, casin, false)                                                                                    \
    X(asinh, casinh, false)                                                                                  \
    X(atan, catan, false)                                                                                    \
    X(atanh, catanh, false)                                                                                  \
    X(cos, ccos, true)                                                                                       \
    X(cosh, ccosh, true)                                                                                     \
    X(exp, cexp, true)                                                                                       \
    X(log10, log_base_ten, false)                                                                            \
    X(sin, csin, true)                                                                                       \
    X(sinh, csinh, true)                                                                                     \
    X(sqrt, csqrt, false)                                                                                    \
    X(tan, tangent, true)                                                                                    \
    X(tanh, hyperbolic_tangent, true)

#define DEFINE_OF_Z(name, function, overflows)                                                               \
    FUNCTION(Cmath, name, POSITIONAL(VALUE, "z")) {                                                          \
        Complex result;                                                                                      \
        return evaluate(function, args[0].value, overflows, &result) ? complex_from(result) : RAISED;        \
    }

FUNCTIONS_OF_Z(DEFINE_OF_Z)

FUNCTION(Cmath, log, POSITIONAL(VALUE, "z"), POSITIONAL_OR(VALUE, "base", ABSENT)) {
    Complex result, of_base;
    if (!evaluate(clog, args[0].value, false, &result) ||
        (args[1].value && !evaluate(clog, args[1].value, false, &of_base)))
        return RAISED;
    if (args[1].value && number_complex_divide(result, of_base, &result) != NUMBER_OK)
        return math_domain_error();
    return complex_from(result);
}

static Value phase_of(Complex z) {
    return float_from(atan2(z.imaginary, z.real));
}

FUNCTION(Cmath, phase, POSITIONAL(VALUE, "z")) {
    Complex z;
    return complex_convert(args[0].value, &z) ? phase_of(z) : RAISED;
}

FUNCTION(Cmath, polar, POSITIONAL(VALUE, "z")) {
    Complex z;
    if (!complex_convert(args[0].value, &z))
        return RAISED;
    if (isinf(magnitude(z)) && is_finite(z))
        return math_range_error();
    return tuple_pair_taking(float_from(magnitude(z)), phase_of(z));
}

FUNCTION(Cmath, rect, POSITIONAL(REAL, "r"), POSITIONAL(REAL, "phi")) {
    double radius = args[0].real, angle = args[1].real;
    if (isinf(angle) && radius != 0 && !isnan(radius))
        return math_domain_error();
    if (angle == 0)
        return complex_from((Complex){radius, isnan(radius) ? 0 : copysign(1, radius) * angle});
    if (!isfinite(angle) && (radius == 0 || isinf(radius)))
        return complex_from((Complex){fabs(radius), radius == 0 ? 0 : NAN});
    return complex_from((Complex){radius * cos(angle), radius * sin(angle)});
}

static Value test(Value argument, bool (*predicate)(Complex z)) {
    Complex z;
    return complex_convert(argument, &z) ? bool_from(predicate(z)) : RAISED;
}

FUNCTION(Cmath, isfinite, POSITIONAL(VALUE, "z")) {
    return test(args[0].value, is_finite);
}

FUNCTION(Cmath, isinf, POSITIONAL(VALUE, "z")) {
    return test(args[0].value, has_infinity);
}

FUNCTION(Cmath, isnan, POSITIONAL(VALUE, "z")) {
    return test(args[0].value, has_nan);
}

FUNCTION(Cmath, isclose, NAMED(VALUE, "a"), NAMED(VALUE, "b"), KEYWORD_OR(REAL, "rel_tol", 1e-9),
         KEYWORD_OR(REAL, "abs_tol", 0)) {
    Complex a, b;
    if (!complex_convert(args[0].value, &a) || !complex_convert(args[1].value, &b))
        return RAISED;
    double distance =
        has_infinity(a) || has_infinity(b) ? NAN : hypot(a.real - b.real, a.imaginary - b.imaginary);
    return math_is_close(a.real == b.real && a.imaginary == b.imaginary ? 0 : distance,
                         fmax(magnitude(a), magnitude(b)), args[2].real, args[3].real);
}

#define LIST_FUNCTION(name, function, overflows) NATIVE(Cmath, name),

static const Member members[] = {
    NATIVE(Cmath, log),   NATIVE(Cmath, phase),    NATIVE(Cmath, polar),
    NATIVE(Cmath, rect),  NATIVE(Cmath, isfinite), NATIVE(Cmath, isinf),
    NATIVE(Cmath, isnan), NATIVE(Cmath, isclose),  FUNCTIONS_OF_Z(LIST_FUNCTION){0},
};

static bool add_constants(Value module) {
    module_add_taking(module, "infj", complex_from((Complex){0, INFINITY}));
    module_add_taking(module, "nanj", complex_from((Complex){0, NAN}));
    return math_add_constants(module);
}

NATIVE_MODULE(cmath, members, add_constants);
