/* float and complex. */
#pragma once

#include "common/constant.h"
#include "vm/core/type.h"

/* A float that has no unboxed form, or an instance of a subclass. */
typedef struct {
    Object object;
    double number;
} BoxedFloat;

static inline bool is_float(Value value) {
    return is_small_float(value) || has_type_flag(value, TYPE_IS_FLOAT);
}

Value float_box(double number);

static ALWAYS_INLINE Value float_from(double number) {
    Value value;
    return LIKELY(small_float_encode(number, &value)) ? value : float_box(number);
}

/* Takes anything that is_float. */
static inline double float_value(Value value) {
    return LIKELY(is_small_float(value)) ? small_float_value(value) : AS(BoxedFloat, value)->number;
}

/* As float(text) for a str or a bytes-like object. */
Value float_parse(Value text);

typedef struct {
    Object object;
    Complex number;
} ComplexObject;

extern Type complex_type;

Value complex_from(Complex number);
Value complex_power(Complex base, Complex exponent);

/* By __complex__, __float__ or __index__. */
bool complex_convert(Value value, Complex *number);
