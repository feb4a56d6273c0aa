/* Sums and products of doubles that also give their rounding error. */
#pragma once

#include <math.h>

/* The number `high + low`. */
typedef struct {
    double high, low;
} DoubleDouble;

static inline DoubleDouble exact_sum(double left, double right) {
    double high = left + right;
    return (DoubleDouble){high, fabs(left) >= fabs(right) ? (left - high) + right : (right - high) + left};
}

static inline DoubleDouble exact_product(double left, double right) {
    double high = left * right;
    return (DoubleDouble){high, fma(left, right, -high)};
}

/* One step of Neumaier's compensated summation. */
static inline DoubleDouble compensated_add(DoubleDouble total, double number) {
    DoubleDouble sum = exact_sum(total.high, number);
    return (DoubleDouble){sum.high, total.low + sum.low};
}
