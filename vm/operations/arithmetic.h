/* target = left <operator> right, with `variant` the NumberOperator and `argument` set if it is in place.
 *
 * Unboxed operands need no releasing, so the fast paths are the same whoever owns them. A tagged int is
 * 2n + 1, and most operators work on it without taking the tag off. */
#pragma once

#include "common/number.h"
#include "vm/operations/operation.h"

#include <float.h>
#include <stdlib.h>

static ALWAYS_INLINE int64_t tagged(Value value) {
    return (int64_t)value_bits(value);
}

static ALWAYS_INLINE bool are_small_floats(Value left, Value right) {
    return (((value_bits(left) - 2) | (value_bits(right) - 2)) & 3) == 0;
}

static ALWAYS_INLINE bool is_unboxed_number(Value value) {
    return value_bits(value) & 3;
}

static ALWAYS_INLINE double unboxed_number_value(Value value) {
    return is_small_int(value) ? (double)small_int_value(value) : small_float_value(value);
}

static ALWAYS_INLINE bool fits_double(Value small) {
    return labs(small_int_value(small)) <= INT64_C(1) << DBL_MANT_DIG;
}

/* `text += piece` may grow the string in place when the step is about to drop its only reference. */
static bool can_append_in_place(const Step *step, Value left, Value right) {
    bool overwrites_left = (step->mode & STORES_LOCAL) && step->target == step->left;
    return step->variant == NUMBER_ADD && ((step->mode & OWNS_LEFT) || overwrites_left) && left != right &&
           is_exact(left, &str_type) && is_exact(right, &str_type);
}

static Value operator_name(NumberOperator which) {
    switch (which) {
#define OPERATOR(name, stem, symbol)                                                                         \
    case NUMBER_##name:                                                                                      \
        return NAME("__" #stem "__");
        NUMBER_OPERATORS(OPERATOR)
#undef OPERATOR
    default:
        __builtin_unreachable();
    }
}

/* The Python method that alone decides the result, as in `vector + vector` or `vector * 2.0`; or ABSENT. */
static Value deciding_method(const Step *step, Value left, Value right) {
    Type *type = type_of(left);
    if (!(type->flags & TYPE_CLASS) || type_builtin_base(type) != &object_type ||
        (step->argument && type->slots.in_place[step->variant]) ||
        (type_of(right) != type && !is_unboxed_number(right)))
        return ABSENT;
    return python_method(type, operator_name(step->variant));
}

SLOW_PATH binary_on_any(Step *step, Frame *frame) {
    frame->step = step;
    unsigned mode = step->mode;
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (mode & SWAPPED) {
        Value constant = right;
        right = left;
        left = constant;
    } else if (can_append_in_place(step, left, right)) {
        Value joined = str_append_taking(value_move(frame_register(frame, step->left)), right);
        return conclude(step, frame, mode, joined);
    }
    Value method = mode & SWAPPED ? ABSENT : deciding_method(step, left, right);
    if (method)
        return control_call(step, frame, method, left, ARGUMENTS(right), EXIT_TO_ARITHMETIC);
    Value result =
        step->argument ? operate_in_place(step->variant, left, right) : operate(step->variant, left, right);
    return conclude(step, frame, mode, result);
}

static ALWAYS_INLINE bool is_exact_int(Value value) {
    return is_small_int(value) || is_exact(value, &int_type);
}

/* Big ints come here whenever arithmetic is wider than 63 bits, so they skip the search for a slot. */
SLOW_PATH binary_on_objects(Step *step, Frame *frame) {
    unsigned mode = step->mode;
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    BinarySlot slot = int_type.slots.binary[step->variant];
    if (!is_exact_int(left) || !is_exact_int(right) || !slot)
        return binary_on_any(step, frame);
    frame->step = step;
    return conclude(step, frame, mode, slot(left, right));
}

OPERATION(binary) {
    return binary_on_objects(step, frame);
}

static ALWAYS_INLINE double float_arithmetic(NumberOperator kind, double left, double right) {
    switch (kind) {
    case NUMBER_ADD:
        return left + right;
    case NUMBER_SUBTRACT:
        return left - right;
    case NUMBER_MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

/* Takes two floats, or a float and an int. */
static ALWAYS_INLINE Cursor binary_on_floats(Step *step, Frame *frame, unsigned mode, NumberOperator kind) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    double x, y;
    if (LIKELY(are_small_floats(left, right))) {
        x = small_float_value(left);
        y = small_float_value(right);
    } else if (is_unboxed_number(left) && is_unboxed_number(right) && !are_small_ints(left, right)) {
        x = unboxed_number_value(left);
        y = unboxed_number_value(right);
    } else {
        return binary_on_objects(step, frame);
    }
    Value result;
    if (UNLIKELY((kind == NUMBER_TRUE_DIVIDE && y == 0) ||
                 !small_float_encode(float_arithmetic(kind, x, y), &result)))
        return binary_on_objects(step, frame);
    return produce(step, frame, mode, result);
}

OPERATION(add) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    int64_t sum;
    if (LIKELY(are_small_ints(left, right) && !__builtin_add_overflow(tagged(left), tagged(right) - 1, &sum)))
        return produce(step, frame, mode, value_from_bits(sum));
    return binary_on_floats(step, frame, mode, NUMBER_ADD);
}

OPERATION(subtract) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    int64_t difference;
    if (LIKELY(are_small_ints(left, right) &&
               !__builtin_sub_overflow(tagged(left), tagged(right) - 1, &difference)))
        return produce(step, frame, mode, value_from_bits(difference));
    return binary_on_floats(step, frame, mode, NUMBER_SUBTRACT);
}

OPERATION(multiply) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    int64_t product;
    if (are_small_ints(left, right) &&
        LIKELY(!__builtin_mul_overflow(small_int_value(left), tagged(right) - 1, &product)))
        return produce(step, frame, mode, value_from_bits(product + 1));
    return binary_on_floats(step, frame, mode, NUMBER_MULTIPLY);
}

/* Ints that doubles hold exactly divide as those do. */
OPERATION(true_divide) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (are_small_ints(left, right) && fits_double(left) && fits_double(right) && right != small_int(0))
        return produce(step, frame, mode,
                       float_from((double)small_int_value(left) / (double)small_int_value(right)));
    return binary_on_floats(step, frame, mode, NUMBER_TRUE_DIVIDE);
}

OPERATION(floor_divide) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (UNLIKELY(!are_small_ints(left, right) || small_int_value(right) <= 0))
        return binary_on_objects(step, frame);
    return produce(step, frame, mode,
                   small_int(number_int_floor_divide(small_int_value(left), small_int_value(right))));
}

OPERATION(remainder) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (UNLIKELY(!are_small_ints(left, right) || small_int_value(right) <= 0))
        return binary_on_objects(step, frame);
    return produce(step, frame, mode,
                   small_int(number_int_modulo(small_int_value(left), small_int_value(right))));
}

/* `bits` is the result if both operands turn out to be small ints. */
static ALWAYS_INLINE Cursor bitwise(Step *step, Frame *frame, unsigned mode, uint64_t bits) {
    if (UNLIKELY(!are_small_ints(left_operand(step, frame), right_operand(step, frame, mode))))
        return binary_on_objects(step, frame);
    return produce(step, frame, mode, value_from_bits(bits));
}

OPERATION(bitwise_and) {
    return bitwise(step, frame, mode,
                   tagged(left_operand(step, frame)) & tagged(right_operand(step, frame, mode)));
}

OPERATION(bitwise_or) {
    return bitwise(step, frame, mode,
                   tagged(left_operand(step, frame)) | tagged(right_operand(step, frame, mode)));
}

OPERATION(bitwise_xor) {
    return bitwise(step, frame, mode,
                   (tagged(left_operand(step, frame)) ^ tagged(right_operand(step, frame, mode))) | 1);
}

static ALWAYS_INLINE bool is_small_shift(Value left, Value right) {
    return are_small_ints(left, right) && (uint64_t)small_int_value(right) < 64;
}

OPERATION(shift_left) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (LIKELY(is_small_shift(left, right))) {
        int64_t doubled = tagged(left) - 1, shifted = (int64_t)((uint64_t)doubled << small_int_value(right));
        if (LIKELY(shifted >> small_int_value(right) == doubled))
            return produce(step, frame, mode, value_from_bits(shifted + 1));
    }
    return binary_on_objects(step, frame);
}

OPERATION(shift_right) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (UNLIKELY(!is_small_shift(left, right)))
        return binary_on_objects(step, frame);
    return produce(step, frame, mode, value_from_bits(tagged(left) >> small_int_value(right) | 1));
}

/* target = -left */
OPERATION(negate) {
    Value value = left_operand(step, frame);
    if (is_small_int(value))
        return produce(step, frame, mode, int_from(-small_int_value(value)));
    if (is_small_float(value))
        return produce(step, frame, mode, float_from(-small_float_value(value)));
    frame->step = step;
    return conclude(step, frame, mode, operate_negative(value));
}
