/* The complex type. */
#include "common/number.h"
#include "common/repr.h"
#include "vm/numbers/numeral.h"
#include "vm/runtime.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"

#include <math.h>

static bool is_complex(Value value) {
    return is_exact(value, &complex_type) || (is_object(value) && has_type(value, &complex_type));
}

static Complex complex_value(Value value) {
    return AS(ComplexObject, value)->number;
}

Value complex_from(Complex number) {
    ComplexObject *object = object_allocate(&complex_type.shape, sizeof *object, false);
    object->number = number;
    return value_of(object);
}

static Value complex_of_type(Type *type, Complex number) {
    if (type == &complex_type)
        return complex_from(number);
    ComplexObject *instance = object_new(type);
    instance->number = number;
    return value_of(instance);
}

static Value complex_exact(Value self) {
    return is_exact(self, &complex_type) ? retain(self) : complex_from(complex_value(self));
}

/* The result of the value's __complex__, or the value itself if it has none. */
static Value apply_complex_method(Value value) {
    bool is_plain = !is_object(value) || is_exact(value, &complex_type);
    OWNED Value method = is_plain ? ABSENT : attribute_find_special(value, NAME("__complex__"));
    if (!method)
        return retain(value);
    OWNED Value result = method == RAISED ? RAISED : call_value(method, NO_ARGUMENTS);
    if (result == RAISED || is_exact(result, &complex_type))
        return value_move(&result);
    if (!is_complex(result))
        return raise_error(&TypeError, "__complex__ returned non-complex (type %T)", result);
    if (!error_warn(
            &DeprecationWarning,
            "__complex__ returned non-complex (type %T).  The ability to return an instance of a strict "
            "subclass of complex is deprecated, and may be removed in a future version of Python.",
            result))
        return RAISED;
    return value_move(&result);
}

static bool read_number(Value value, Complex *number) {
    *number = is_complex(value) ? complex_value(value) : (Complex){0, 0};
    return is_complex(value) || value_to_double(value, &number->real);
}

bool complex_convert(Value value, Complex *number) {
    OWNED Value converted = is_complex(value) ? retain(value) : apply_complex_method(value);
    return converted != RAISED && read_number(converted, number);
}

static bool starts_with_sign(Text text) {
    return text.length && (text.bytes[0] == '+' || text.bytes[0] == '-');
}

/* imaginary: (float | [sign]) "j" */
static bool take_imaginary(Text *text, double *number) {
    Text rest = *text;
    if (!numeral_take_float(&rest, number))
        *number = numeral_take_sign(&rest) ? -1 : 1;
    if (!numeral_take_word(&rest, "j"))
        return false;
    *text = rest;
    return true;
}

/* complex: imaginary | float [&sign imaginary], in brackets or not */
static bool parse_text(Text text, Complex *number) {
    if (text.length >= 2 && text.bytes[0] == '(' && text.bytes[text.length - 1] == ')')
        text = numeral_strip((Text){text.bytes + 1, text.length - 2});
    number->real = 0;
    if (take_imaginary(&text, &number->imaginary))
        return !text.length;
    number->imaginary = 0;
    if (!numeral_take_float(&text, &number->real))
        return false;
    return !text.length ||
           (starts_with_sign(text) && take_imaginary(&text, &number->imaginary) && !text.length);
}

static bool has_stray_underscore(Text text) {
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == '_' && (!i || i + 1 == text.length || numeral_digit(text.bytes[i - 1]) > 9 ||
                                     numeral_digit(text.bytes[i + 1]) > 9))
            return true;
    return false;
}

static Value parse(Type *type, Value str) {
    SCRATCH(scratch);
    Text text;
    Complex number;
    numeral_text(str, &scratch, &text);
    if (parse_text(text, &number))
        return complex_of_type(type, number);
    if (has_stray_underscore(text))
        return raise_error(&ValueError, "could not convert string to complex: %R", str);
    return raise_error(&ValueError, "complex() arg is a malformed string");
}

static bool is_number(Value value) {
    return type_of(value)->slots.to_float || has_index(value) || is_complex(value);
}

/* real + imag * 1j, without disturbing the sign of a zero where either is a real number. */
static Value construct_from_parts(Type *type, Value real, Value imaginary) {
    if (!is_number(real))
        return raise_error(&TypeError, "complex() first argument must be a string or a number, not '%T'",
                           real);
    if (imaginary && !is_number(imaginary))
        return raise_error(&TypeError, "complex() second argument must be a number, not '%T'", imaginary);
    Complex first, second;
    if (!read_number(real, &first) || (imaginary && !read_number(imaginary, &second)))
        return RAISED;
    if (!imaginary)
        return complex_of_type(type, first);
    return complex_of_type(type, (Complex){is_complex(imaginary) ? first.real - second.imaginary : first.real,
                                           is_complex(real) ? second.real + first.imaginary : second.real});
}

CONSTRUCTOR(Complex, "complex", NAMED_OR(VALUE, "real", ABSENT), NAMED_OR(VALUE, "imag", ABSENT)) {
    Value given = args[0].value ? args[0].value : small_int(0), imaginary = args[1].value;
    if (type == &complex_type && is_exact(given, &complex_type) && !imaginary)
        return retain(given);
    if (is_str(given))
        return imaginary ? raise_error(&TypeError, "complex() can't take second arg if first is a string")
                         : parse(type, given);
    if (imaginary && is_str(imaginary))
        return raise_error(&TypeError, "complex() second arg can't be a string");
    OWNED Value real = apply_complex_method(given);
    return real == RAISED ? RAISED : construct_from_parts(type, real, imaginary);
}

static Value complex_repr(Value self) {
    SCRATCH(out);
    repr_complex(&out, complex_value(self));
    return str_from_buffer(&out);
}

static Hash complex_hash(Value self) {
    Complex number = complex_value(self);
    return isunordered(number.real, number.imaginary) ? value_identity_hash(self)
                                                      : number_hash_complex(number);
}

static Value complex_compare(Value self, Value other, Relation relation) {
    if ((relation != RELATION_EQ && relation != RELATION_NE) ||
        !(is_complex(other) || is_float(other) || is_int(other)))
        return NOT_IMPLEMENTED;
    Complex left = complex_value(self);
    if (is_complex(other)) {
        Complex right = complex_value(other);
        return bool_from((left.real == right.real && left.imaginary == right.imaginary) ==
                         (relation == RELATION_EQ));
    }
    if (left.imaginary != 0)
        return bool_from(relation == RELATION_NE);
    OWNED Value real = float_from(left.real);
    return float_type.slots.compare(real, other, relation);
}

static Answer complex_truth(Value self) {
    return complex_value(self).real != 0 || complex_value(self).imaginary != 0;
}

/* Gives ABSENT if it has read, and otherwise what the slot should return. */
static ALWAYS_INLINE Value read_operand(Value value, Complex *number) {
    *number = (Complex){0, 0};
    if (is_complex(value))
        *number = complex_value(value);
    else if (is_float(value))
        number->real = float_value(value);
    else
        return !is_int(value) ? NOT_IMPLEMENTED : int_to_double(value, &number->real) ? ABSENT : RAISED;
    return ABSENT;
}

static ALWAYS_INLINE Value apply(Value (*operation)(Complex left, Complex right), Value left, Value right) {
    Complex first, second;
    Value refusal = read_operand(left, &first);
    if (refusal)
        return refusal;
    refusal = read_operand(right, &second);
    return refusal ? refusal : operation(first, second);
}

static Value add(Complex left, Complex right) {
    return complex_from((Complex){left.real + right.real, left.imaginary + right.imaginary});
}

static Value subtract(Complex left, Complex right) {
    return complex_from((Complex){left.real - right.real, left.imaginary - right.imaginary});
}

static Value multiply(Complex left, Complex right) {
    return complex_from(number_complex_multiply(left, right));
}

static Value divide(Complex left, Complex right) {
    Complex quotient;
    if (number_complex_divide(left, right, &quotient) != NUMBER_OK)
        return raise_error(&ZeroDivisionError, "complex division by zero");
    return complex_from(quotient);
}

Value complex_power(Complex base, Complex exponent) {
    Complex result;
    NumberStatus status = number_complex_power(base, exponent, &result);
    if (status == NUMBER_ZERO_DIVISION)
        return raise_error(&ZeroDivisionError, "0.0 to a negative or complex power");
    return status == NUMBER_OK ? complex_from(result) : raise_error(&OverflowError, "complex exponentiation");
}

static Value refuse_modulo(Complex base MAYBE_UNUSED, Complex exponent MAYBE_UNUSED) {
    return raise_error(&ValueError, "complex modulo");
}

static Value complex_add(Value left, Value right) {
    return apply(add, left, right);
}

static Value complex_subtract(Value left, Value right) {
    return apply(subtract, left, right);
}

static Value complex_multiply(Value left, Value right) {
    return apply(multiply, left, right);
}

static Value complex_divide(Value left, Value right) {
    return apply(divide, left, right);
}

static Value complex_power_slot(Value base, Value exponent) {
    return apply(complex_power, base, exponent);
}

static Value complex_power_modulo(Value base, Value exponent, Value modulus) {
    return apply(modulus == NONE ? complex_power : refuse_modulo, base, exponent);
}

static Value complex_negative(Value self) {
    return complex_from((Complex){-complex_value(self).real, -complex_value(self).imaginary});
}

static Value complex_absolute(Value self) {
    Complex number = complex_value(self);
    double length = hypot(number.real, number.imaginary);
    if (isinf(length) && isfinite(number.real) && isfinite(number.imaginary))
        return raise_error(&OverflowError, "absolute value too large");
    return float_from(length);
}

static Value get_real(Value self) {
    return float_from(complex_value(self).real);
}

static Value get_imaginary(Value self) {
    return float_from(complex_value(self).imaginary);
}

VALUE_METHOD(Complex, conjugate) {
    return complex_from((Complex){complex_value(self).real, -complex_value(self).imaginary});
}

VALUE_METHOD(Complex, __complex__) {
    return complex_exact(self);
}

VALUE_METHOD(Complex, __getnewargs__) {
    return tuple_pair_taking(get_real(self), get_imaginary(self));
}

static const Member members[] = {
    COMPUTED("real", get_real, NULL),
    COMPUTED("imag", get_imaginary, NULL),
    NATIVE(Complex, conjugate),
    NATIVE(Complex, __complex__),
    NATIVE(Complex, __getnewargs__),
    MORE_MEMBERS(complex_format_members),
    {0},
};

BUILTIN_TYPE(complex_type, "complex", .doc = "A complex number whose two parts are floats.",
             .flags = TYPE_SUBCLASSABLE, .size = sizeof(ComplexObject),
             .slots = {.construct = Complex_construct,
                       .repr = complex_repr,
                       .hash = complex_hash,
                       .compare = complex_compare,
                       .truth = complex_truth,
                       .binary = {[NUMBER_ADD] = complex_add,
                                  [NUMBER_SUBTRACT] = complex_subtract,
                                  [NUMBER_MULTIPLY] = complex_multiply,
                                  [NUMBER_TRUE_DIVIDE] = complex_divide,
                                  [NUMBER_POWER] = complex_power_slot},
                       .power_modulo = complex_power_modulo,
                       .negative = complex_negative,
                       .positive = complex_exact,
                       .absolute = complex_absolute},
             .members = members);
