/* The float type. */
#include "common/number.h"
#include "common/repr.h"
#include "vm/numbers/float_text.h"
#include "vm/numbers/numeral.h"
#include "vm/runtime.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"

#include <errno.h>
#include <float.h>
#include <math.h>

Value float_box(double number) {
    BoxedFloat *boxed = object_allocate(&float_type.shape, sizeof *boxed, false);
    boxed->number = number;
    return value_of(boxed);
}

static Value float_exact(Value self) {
    return type_of(self) == &float_type ? retain(self) : float_from(float_value(self));
}

static Value convert(Value value) {
    if (type_of(value) == &float_type)
        return retain(value);
    const Slots *slots = &type_of(value)->slots;
    double number;
    if (slots->to_float && !is_small_int(value))
        return value_call_float_method(value, &number) ? float_from(number) : RAISED;
    if (slots->to_index)
        return value_to_double(value, &number) ? float_from(number) : RAISED;
    if (is_str(value) || slots->view_bytes)
        return float_parse(value);
    return raise_error(&TypeError, "float() argument must be a string or a real number, not '%T'", value);
}

CONSTRUCTOR(Float, "float", POSITIONAL_OR(VALUE, "x", ABSENT)) {
    OWNED Value number = args[0].value ? convert(args[0].value) : float_from(0);
    if (number == RAISED || type == &float_type)
        return value_move(&number);
    BoxedFloat *instance = object_new(type);
    instance->number = float_value(number);
    return value_of(instance);
}

static Value float_repr(Value self) {
    SCRATCH(out);
    repr_float(&out, float_value(self));
    return str_from_buffer(&out);
}

static Hash float_hash(Value self) {
    double number = float_value(self);
    return isnan(number) ? value_identity_hash(self) : number_hash_float(number);
}

static Value compare_doubles(double left, double right, Relation relation) {
    if (isunordered(left, right))
        return bool_from(relation == RELATION_NE);
    return bool_from(relation_holds(relation, (left > right) - (left < right)));
}

/* An int is compared exactly, whatever it would round to. */
static Value float_compare(Value self, Value other, Relation relation) {
    double number = float_value(self);
    if (is_float(other))
        return compare_doubles(number, float_value(other), relation);
    if (!is_int(other))
        return NOT_IMPLEMENTED;
    if (!isfinite(number))
        return compare_doubles(number, 0, relation);
    if (is_small_int(other) && int_bit_length(other) <= DBL_MANT_DIG)
        return compare_doubles(number, (double)small_int_value(other), relation);
    IntView view;
    return bool_from(relation_holds(relation, -(ptrdiff_t)mpz_cmp_d(int_view(other, &view), number)));
}

static Answer float_truth(Value self) {
    return float_value(self) != 0;
}

/* These give ABSENT if they have read, and otherwise what the slot should return. */

static NEVER_INLINE Value read_boxed_operand(Value value, double *number) {
    *number = 0;
    if (is_float(value)) {
        *number = float_value(value);
        return ABSENT;
    }
    return !is_int(value) ? NOT_IMPLEMENTED : int_to_double(value, number) ? ABSENT : RAISED;
}

static ALWAYS_INLINE Value read_operand(Value value, double *number) {
    if (is_small_float(value))
        *number = small_float_value(value);
    else if (is_small_int(value))
        *number = (double)small_int_value(value);
    else
        return read_boxed_operand(value, number);
    return ABSENT;
}

/* Defines a slot that takes floats and ints, and opens the body that has them as doubles. */
#define FLOAT_OPERATOR(name)                                                                                 \
    static ALWAYS_INLINE Value name##_doubles(double left, double right);                                    \
    static Value float_##name(Value left, Value right) {                                                     \
        double first, second = 0;                                                                            \
        Value refusal = read_operand(left, &first);                                                          \
        refusal = refusal ? refusal : read_operand(right, &second);                                          \
        return refusal ? refusal : name##_doubles(first, second);                                            \
    }                                                                                                        \
    static ALWAYS_INLINE Value name##_doubles(double left, double right)

FLOAT_OPERATOR(add) {
    return float_from(left + right);
}

FLOAT_OPERATOR(subtract) {
    return float_from(left - right);
}

FLOAT_OPERATOR(multiply) {
    return float_from(left * right);
}

FLOAT_OPERATOR(true_divide) {
    return right == 0 ? raise_error(&ZeroDivisionError, "float division by zero") : float_from(left / right);
}

FLOAT_OPERATOR(floor_divide) {
    if (right == 0)
        return raise_error(&ZeroDivisionError, "float floor division by zero");
    return float_from(number_float_floor_divide(left, right));
}

FLOAT_OPERATOR(remainder) {
    if (right == 0)
        return raise_error(&ZeroDivisionError, "float modulo by zero");
    return float_from(number_float_modulo(left, right));
}

FLOAT_OPERATOR(divmod) {
    if (right == 0)
        return raise_error(&ZeroDivisionError, "float divmod()");
    return tuple_pair_taking(floor_divide_doubles(left, right), remainder_doubles(left, right));
}

static COLD Value raise_out_of_range(void) {
    OWNED Value message = str_from_string(strerror(ERANGE));
    OWNED Value error = call_value(value_of(&OverflowError), ARGUMENTS(small_int(ERANGE), message));
    return error == RAISED ? RAISED : raise_exception(error);
}

FLOAT_OPERATOR(power) {
    double result;
    switch (number_float_power(left, right, &result)) {
    case NUMBER_OK:
        return float_from(result);
    case NUMBER_ZERO_DIVISION:
        return raise_error(&ZeroDivisionError, "0.0 cannot be raised to a negative power");
    case NUMBER_OVERFLOW:
        return raise_out_of_range();
    default:
        return complex_power((Complex){left, 0}, (Complex){right, 0});
    }
}

static Value float_power_modulo(Value base, Value exponent, Value modulus) {
    if (modulus != NONE)
        return raise_error(&TypeError, "pow() 3rd argument not allowed unless all arguments are integers");
    return float_power(base, exponent);
}

static Value float_negative(Value self) {
    return float_from(-float_value(self));
}

static Value float_absolute(Value self) {
    return float_from(fabs(float_value(self)));
}

static Value float_to_int(Value self) {
    return int_from_double(float_value(self));
}

/* A finite number's numerator and denominator, in lowest terms. */
static Value integer_ratio(double number) {
    if (number == 0)
        return tuple_pair_taking(small_int(0), small_int(1));
    int exponent;
    int64_t significand = (int64_t)scalbn(frexp(number, &exponent), DBL_MANT_DIG);
    int zeros = __builtin_ctzll(significand);
    exponent += zeros - DBL_MANT_DIG;
    return tuple_pair_taking(int_shift_left(small_int(significand >> zeros), small_int(MAX(exponent, 0))),
                             int_shift_left(small_int(1), small_int(MAX(-exponent, 0))));
}

static Value round_as_fraction(double number, int places) {
    OWNED Value ratio = integer_ratio(number);
    OWNED Value up = int_power(small_int(10), small_int(MAX(places, 0)));
    OWNED Value down = int_power(small_int(10), small_int(MAX(-places, 0)));
    OWNED Value numerator = int_multiply(tuple_items(ratio)[0], up);
    OWNED Value denominator = int_multiply(tuple_items(ratio)[1], down);
    OWNED Value units = int_divide_to_nearest(numerator, denominator);
    OWNED Value scaled = int_multiply(units, down);
    OWNED Value rounded = int_true_divide(scaled, up);
    if (rounded == RAISED) {
        error_clear();
        return raise_error(&OverflowError, "rounded value too large to represent");
    }
    return float_from(copysign(float_value(rounded), number));
}

/* Rounds the exact value. Scaling it in floating point can err only by landing on a half. */
static Value round_to_places(double number, ptrdiff_t places) {
    enum { MOST_PLACES_THAT_MATTER = 323 };
    if (!isfinite(number) || places > MOST_PLACES_THAT_MATTER)
        return float_from(number);
    if (places < -DBL_MAX_10_EXP)
        return float_from(0 * number);
    if (places >= 0 && places <= LARGEST_EXACT_POWER_OF_TEN) {
        double scale = numeral_powers_of_ten[places], scaled = number * scale, units = rint(scaled);
        if (fabs(scaled) < 0x1p51) {
            double error = fabs(scaled - units) == 0.5 ? fma(number, scale, -scaled) : 0;
            return float_from(copysign(error == 0 ? units : scaled + copysign(0.5, error), number) / scale);
        }
    }
    return round_as_fraction(number, (int)places);
}

VALUE_METHOD(Float, __round__, POSITIONAL_OR(VALUE, "ndigits", NONE)) {
    if (args[0].value == NONE)
        return int_from_double(rint(float_value(self)));
    ptrdiff_t places;
    return value_to_size(args[0].value, NULL, &places) ? round_to_places(float_value(self), places) : RAISED;
}

VALUE_METHOD(Float, __trunc__) {
    return float_to_int(self);
}

VALUE_METHOD(Float, __floor__) {
    return int_from_double(floor(float_value(self)));
}

VALUE_METHOD(Float, __ceil__) {
    return int_from_double(ceil(float_value(self)));
}

VALUE_METHOD(Float, as_integer_ratio) {
    double number = float_value(self);
    if (isinf(number))
        return raise_error(&OverflowError, "cannot convert Infinity to integer ratio");
    return isnan(number) ? raise_error(&ValueError, "cannot convert NaN to integer ratio")
                         : integer_ratio(number);
}

VALUE_METHOD(Float, is_integer) {
    double number = float_value(self);
    return bool_from(isfinite(number) && number == floor(number));
}

VALUE_METHOD(Float, conjugate) {
    return float_exact(self);
}

VALUE_METHOD(Float, hex) {
    return isfinite(float_value(self)) ? float_to_hex(float_value(self)) : float_repr(self);
}

CLASS_METHOD(Float, fromhex, POSITIONAL(VALUE, "string")) {
    if (!is_str(args[0].value))
        return raise_error(&TypeError, "bad argument type for built-in operation");
    OWNED Value number = float_parse_hex(args[0].value);
    return number == RAISED || type == &float_type ? value_move(&number)
                                                   : call_value(value_of(type), ARGUMENTS(number));
}

CLASS_METHOD(Float, __getformat__, POSITIONAL(STR, "typestr")) {
    if (!str_equal(args[0].value, NAME("double")) && !str_equal(args[0].value, NAME("float")))
        return raise_error(&ValueError, "__getformat__() argument 1 must be 'double' or 'float'");
    return str_from_string(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? "IEEE, big-endian"
                                                                  : "IEEE, little-endian");
}

VALUE_METHOD(Float, __getnewargs__) {
    return TUPLE_TAKING(float_exact(self));
}

static Value get_imaginary(Value self MAYBE_UNUSED) {
    return float_from(0);
}

static const Member members[] = {
    NATIVE(Float, as_integer_ratio),
    NATIVE(Float, is_integer),
    NATIVE(Float, conjugate),
    NATIVE(Float, hex),
    NATIVE(Float, fromhex),
    NATIVE(Float, __round__),
    NATIVE(Float, __trunc__),
    NATIVE(Float, __floor__),
    NATIVE(Float, __ceil__),
    NATIVE(Float, __getformat__),
    NATIVE(Float, __getnewargs__),
    COMPUTED("real", float_exact, NULL),
    COMPUTED("imag", get_imaginary, NULL),
    MORE_MEMBERS(float_format_members),
    {0},
};

BUILTIN_TYPE(float_type, "float", .doc = "A binary floating-point number of double precision.",
             .flags = TYPE_SUBCLASSABLE | TYPE_IS_FLOAT | TYPE_MATCHES_SELF, .size = sizeof(BoxedFloat),
             .slots = {.construct = Float_construct,
                       .repr = float_repr,
                       .hash = float_hash,
                       .compare = float_compare,
                       .truth = float_truth,
                       .binary = {[NUMBER_ADD] = float_add,
                                  [NUMBER_SUBTRACT] = float_subtract,
                                  [NUMBER_MULTIPLY] = float_multiply,
                                  [NUMBER_TRUE_DIVIDE] = float_true_divide,
                                  [NUMBER_FLOOR_DIVIDE] = float_floor_divide,
                                  [NUMBER_REMAINDER] = float_remainder,
                                  [NUMBER_DIVMOD] = float_divmod,
                                  [NUMBER_POWER] = float_power},
                       .power_modulo = float_power_modulo,
                       .negative = float_negative,
                       .positive = float_exact,
                       .absolute = float_absolute,
                       .to_int = float_to_int,
                       .to_float = float_exact},
             .members = members);
