/* math's functions of many numbers: sums, products and lengths, with more than a double's precision. */
#include "vm/containers/item_reader.h"
#include "vm/math/parts.h"
#include "vm/numbers/double_double.h"
#include "vm/runtime.h"

#include <float.h>

static ALWAYS_INLINE bool read_real(Value value, double *number) {
    *number = small_float_value(value);
    return LIKELY(is_small_float(value)) || value_to_double(value, number);
}

/* Shewchuk's expansion: an exact sum as doubles that share no bit position, smallest first. */
typedef struct {
    size_t count;
    double parts[DBL_MAX_EXP - DBL_MIN_EXP + DBL_MANT_DIG + 1];
} Expansion;

/* False on overflow. */
static bool expansion_add(Expansion *sum, double number) {
    size_t kept = 0;
    for (size_t i = 0; i < sum->count; i++) {
        DoubleDouble both = exact_sum(number, sum->parts[i]);
        if (both.low != 0)
            sum->parts[kept++] = both.low;
        number = both.high;
    }
    if (number != 0)
        sum->parts[kept++] = number;
    sum->count = kept;
    return isfinite(number);
}

/* Adds from the top until something is lost. If that is exactly half a unit, the next part breaks the tie. */
static double expansion_round(const Expansion *sum) {
    DoubleDouble total = {0, 0};
    size_t left = sum->count;
    while (left && total.low == 0)
        total = exact_sum(total.high, sum->parts[--left]);
    if (left && signbit(total.low) == signbit(sum->parts[left - 1])) {
        double beyond = total.high + 2 * total.low;
        if (beyond - total.high == 2 * total.low)
            return beyond;
    }
    return total.high;
}

FUNCTION(Math, fsum, POSITIONAL(VALUE, "seq")) {
    Expansion sum;
    sum.count = 0;
    double infinities = 0, nans = 0, number;
    ITEM_READER(reader, args[0].value);
    while (item_reader_next(&reader)) {
        if (!read_real(reader.item, &number))
            return RAISED;
        if (!isfinite(number)) {
            *(isinf(number) ? &infinities : &nans) += number;
            sum.count = 0;
        } else if (!expansion_add(&sum, number)) {
            return raise_error(&OverflowError, "intermediate overflow in fsum");
        }
    }
    if (reader.item == RAISED)
        return RAISED;
    if (isnan(infinities))
        return raise_error(&ValueError, "-inf + inf in fsum");
    return float_from(infinities + nans != 0 ? infinities + nans : expansion_round(&sum));
}

FUNCTION(Math, prod, POSITIONAL(VALUE, "iterable"), KEYWORD_OR(VALUE, "start", ABSENT)) {
    OWNED Value product = args[1].value ? retain(args[1].value) : small_int(1);
    ITEM_READER(reader, args[0].value);
    while (product != RAISED && item_reader_next(&reader))
        replace_taking(&product, operate(NUMBER_MULTIPLY, product, reader.item));
    return reader.item == RAISED ? RAISED : value_move(&product);
}

/* A dot product in three doubles, after Ogita, Rump and Oishi. */
typedef struct {
    double high, middle, low;
    bool in_use, closed;
} DotProduct;

static bool read_plain_real(Value value, double *number) {
    if (type_of(value) == &float_type) {
        *number = float_value(value);
        return true;
    }
    return (type_of(value) == &int_type || is_bool(value)) && int_bit_length(value) < DBL_MAX_EXP &&
           int_to_double(value, number);
}

/* False unless both are floats or ints, one is a float, and the total stays finite. */
static bool dot_product_add(DotProduct *total, Value left, Value right) {
    double x, y;
    if (!(is_float(left) || is_float(right)) || !read_plain_real(left, &x) || !read_plain_real(right, &y))
        return false;
    DoubleDouble product = exact_product(x, y), top = exact_sum(total->high, product.high);
    DoubleDouble first = exact_sum(total->middle, product.low), second = exact_sum(first.high, top.low);
    if (isfinite(top.high))
        *total = (DotProduct){top.high, second.high, total->low + first.low + second.low, .in_use = true};
    return isfinite(top.high);
}

static bool dot_product_close(DotProduct *floats, Value *total) {
    if (floats->in_use && !floats->closed) {
        DoubleDouble top = exact_sum(floats->middle, floats->high);
        OWNED Value rounded = float_from(floats->low + top.low + top.high);
        replace_taking(total, operate(NUMBER_ADD, *total, rounded));
    }
    floats->closed = true;
    return *total != RAISED;
}

static bool stays_in_word(Value total, Value left, Value right) {
    int64_t sum, x, y;
    return type_of(left) == &int_type && type_of(right) == &int_type && is_int(total) &&
           int_to_int64(total, &sum) && int_to_int64(left, &x) && int_to_int64(right, &y) &&
           !__builtin_mul_overflow(x, y, &x) && !__builtin_add_overflow(sum, x, &sum);
}

/* Small ints at the start are summed exactly, the floats after them precisely, and the rest in the ordinary
 * way. */
FUNCTION(Math, sumprod, POSITIONAL(VALUE, "p"), POSITIONAL(VALUE, "q")) {
    ITEM_READER(left, args[0].value);
    if (left.iterator == RAISED)
        return RAISED;
    ITEM_READER(right, args[1].value);
    if (right.iterator == RAISED)
        return RAISED;
    OWNED Value total = small_int(0);
    DotProduct floats = {0};
    while (item_reader_next(&left) && item_reader_next(&right)) {
        if (!floats.closed && dot_product_add(&floats, left.item, right.item))
            continue;
        if ((floats.in_use || !stays_in_word(total, left.item, right.item)) &&
            !dot_product_close(&floats, &total))
            return RAISED;
        OWNED Value product = operate(NUMBER_MULTIPLY, left.item, right.item);
        replace_taking(&total, product == RAISED ? RAISED : operate(NUMBER_ADD, total, product));
        if (total == RAISED)
            return RAISED;
    }
    if (left.item == EXHAUSTED)
        item_reader_next(&right);
    if (left.item == RAISED || right.item == RAISED)
        return RAISED;
    if (left.item != right.item)
        return raise_error(&ValueError, "Inputs are not the same length");
    return dot_product_close(&floats, &total) ? value_move(&total) : RAISED;
}

/* Sums the squares to twice a double's precision, and corrects the root by a step of Newton's method. */
static double root_of_squares(const double *numbers, size_t count, double scale) {
    DoubleDouble sum = {0, 0};
    for (size_t i = 0; i < count; i++) {
        DoubleDouble square = exact_product(numbers[i] * scale, numbers[i] * scale);
        sum = compensated_add(sum, square.high);
        sum.low += square.low;
    }
    double root = sqrt(sum.high);
    return (root + (fma(-root, root, sum.high) + sum.low) / (2 * root)) / scale;
}

static double euclidean_norm(const double *numbers, size_t count) {
    double largest = 0;
    bool has_nan = false;
    for (size_t i = 0; i < count; i++) {
        largest = fabs(numbers[i]) > largest ? fabs(numbers[i]) : largest;
        has_nan |= isnan(numbers[i]);
    }
    if (isinf(largest) || has_nan)
        return isinf(largest) ? largest : NAN;
    if (largest == 0)
        return 0;
    return root_of_squares(numbers, count, largest > 0x1p400 ? 0x1p-600 : largest < 0x1p-400 ? 0x1p700 : 1);
}

/* The length of `to - from`, where `from` may be NULL for the origin. */
static Value distance(const Value *from, const Value *to, size_t count) {
    double *offsets = heap_allocate(count * sizeof(double)), start = 0;
    size_t done = 0;
    for (; done < count && (!from || read_real(from[done], &start)) && read_real(to[done], &offsets[done]);
         done++)
        offsets[done] -= start;
    Value length = done == count ? float_from(euclidean_norm(offsets, count)) : RAISED;
    heap_free(offsets, count * sizeof(double));
    return length;
}

FUNCTION(Math, hypot, REST("coordinates")) {
    return distance(NULL, args[0].rest.values, args[0].rest.count);
}

FUNCTION(Math, dist, POSITIONAL(VALUE, "p"), POSITIONAL(VALUE, "q")) {
    OWNED Value from = tuple_from_iterable(args[0].value);
    OWNED Value to = from == RAISED ? RAISED : tuple_from_iterable(args[1].value);
    if (to == RAISED)
        return RAISED;
    if (tuple_length(from) != tuple_length(to))
        return raise_error(&ValueError, "both points must have the same number of dimensions");
    return distance(tuple_items(from), tuple_items(to), tuple_length(to));
}

const Member math_vector_functions[] = {
    NATIVE(Math, fsum),  NATIVE(Math, prod), NATIVE(Math, sumprod),
    NATIVE(Math, hypot), NATIVE(Math, dist), {0},
};
