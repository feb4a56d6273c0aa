/* The gamma function by Lanczos's approximation, with the 13 coefficients that Boost publishes for doubles.
 * CPython uses the same ones, and libm's answers differ from its answers in the last digits. */
#include "vm/math/parts.h"

#include <math.h>

#define LANCZOS_G 6.024680040776729583740234375
#define TINY 1e-20 /* below this, gamma(x) rounds to 1 / x */

/* The rational function, by Horner's rule in x or, where that could overflow, in 1 / x. */
static double lanczos_sum(double x) {
    static const struct {
        double numerator, denominator;
    } terms[] = {
        {23531376880.410759688572, 0},         {42919803642.649098768958, 39916800},
        {35711959237.355668049440, 120543840}, {17921034426.037209699920, 150917976},
        {6039542586.3520280050643, 105258076}, {1439720407.3117216736632, 45995730},
        {248874557.86205415651146, 13339535},  {31426415.585400194380614, 2637558},
        {2876370.6289353724412254, 357423},    {186056.26539522349504029, 32670},
        {8071.6720023658162106380, 1925},      {210.82427775157934587251, 66},
        {2.5066282746310002701649, 1},
    };
    bool ascending = x >= 5;
    double numerator = 0, denominator = 0;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        size_t power = ascending ? i : COUNT_OF(terms) - 1 - i;
        numerator = (ascending ? numerator / x : numerator * x) + terms[power].numerator;
        denominator = (ascending ? denominator / x : denominator * x) + terms[power].denominator;
    }
    return numerator / denominator;
}

/* sin(pi * x) for a positive x, reduced to the nearest quarter turn before pi can add any error. */
static double sin_of_half_turns(double x) {
    double turn = fmod(x, 2), quarter = round(2 * turn), angle = M_PI * (turn - quarter / 2);
    double magnitude = (int)quarter % 2 ? cos(angle) : sin(angle);
    return quarter == 2 || quarter == 3 ? -magnitude : magnitude;
}

static double small_factorial(int n) {
    double product = 1;
    while (n > 1)
        product *= n--;
    return product;
}

/* gamma(x) for a positive x, and by reflection for a negative one. */
static double approximate(double x) {
    enum { POWER_FITS_BELOW = 140 };
    double size = fabs(x), offset = LANCZOS_G - 0.5, base = size + offset;
    double base_error = size > offset ? (base - size) - offset : (base - offset) - size;
    double correction = base_error * LANCZOS_G / base;
    int factors = size < POWER_FITS_BELOW ? 1 : 2;
    double factor = pow(base, (size - 0.5) / factors);
    double result = x > 0 ? lanczos_sum(size) / exp(base)
                          : M_PI / sin_of_half_turns(size) / size * exp(base) / lanczos_sum(size);
    result += (x > 0 ? correction : -correction) * result;
    while (factors--)
        result = x > 0 ? result * factor : result / factor;
    return x > 0 ? result : -result;
}

double math_gamma(double x) {
    enum { LARGEST_EXACT = 23, OUT_OF_RANGE = 200 };
    if (isnan(x) || x > OUT_OF_RANGE)
        return x * INFINITY;
    if (x == floor(x) && x <= LARGEST_EXACT)
        return x > 0 ? small_factorial((int)x - 1) : NAN;
    if (fabs(x) < TINY)
        return 1 / x;
    return x < -OUT_OF_RANGE ? 0 / -sin_of_half_turns(-x) : approximate(x);
}

double math_log_gamma(double x) {
    double size = fabs(x);
    if (!isfinite(x))
        return size;
    if (x == floor(x) && x <= 2)
        return x > 0 ? 0 : INFINITY;
    if (size < TINY)
        return -log(size);
    double of_size = log(lanczos_sum(size)) - LANCZOS_G + (size - 0.5) * (log(size + LANCZOS_G - 0.5) - 1);
    return x > 0 ? of_size : log(M_PI) - log(fabs(sin_of_half_turns(size))) - log(size) - of_size;
}
