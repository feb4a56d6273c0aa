/* The int and bool types. */
#include "common/number.h"
#include "vm/numbers/limbs.h"
#include "vm/runtime.h"
#include "vm/text/format.h"
#include "vm/text/scratch.h"

static Value checked_int_result(Value result) {
    if (result == RAISED || type_of(result) == &int_type)
        return retain(result);
    if (!is_int(result))
        return raise_error(&TypeError, "__int__ returned non-int (type %T)", result);
    if (!error_warn(
            &DeprecationWarning,
            "__int__ returned non-int (type %T).  The ability to return an instance of a strict subclass "
            "of int is deprecated, and may be removed in a future version of Python.",
            result))
        return RAISED;
    return int_exact(result);
}

static Value convert_by_truncation(Value method) {
    if (!error_warn(&DeprecationWarning, "The delegation of int() to __trunc__ is deprecated."))
        return RAISED;
    OWNED Value result = call_value(method, NO_ARGUMENTS);
    if (result != RAISED && !has_index(result))
        return raise_error(&TypeError, "__trunc__ returned non-Integral (type %T)", result);
    return result == RAISED ? RAISED : value_to_index(result);
}

static Value convert(Value value) {
    if (is_small_int(value))
        return value;
    if (is_small_float(value))
        return int_from_double(small_float_value(value));
    if (is_exact(value, &str_type))
        return int_parse(value, 10);
    const Slots *slots = &type_of(value)->slots;
    if (slots->to_int) {
        OWNED Value result = slots->to_int(value);
        return checked_int_result(result);
    }
    if (slots->to_index)
        return value_to_index(value);
    OWNED Value truncate = attribute_find_special(value, NAME("__trunc__"));
    if (truncate)
        return truncate == RAISED ? RAISED : convert_by_truncation(truncate);
    if (is_str(value) || slots->view_bytes)
        return int_parse(value, 10);
    return raise_error(
        &TypeError, "int() argument must be a string, a bytes-like object or a real number, not '%T'", value);
}

static Value convert_in_base(Value text, Value given_base) {
    ptrdiff_t base;
    if (!text)
        return raise_error(&TypeError, "int() missing string argument");
    if (!value_to_size(given_base, NULL, &base))
        return RAISED;
    if (base < 0 || base == 1 || base > 36)
        return raise_error(&ValueError, "int() base must be >= 2 and <= 36, or 0");
    if (!is_str(text) && !is_bytes(text) && !has_type(text, &bytearray_type))
        return raise_error(&TypeError, "int() can't convert non-string with explicit base");
    return int_parse(text, (int)base);
}

static Value as_subclass(Type *type, Value number) {
    Operand operand;
    operand_of_int(&operand, number);
    BigInt *instance = object_new_sized(type, MAX(operand.length, 1) * sizeof(mp_limb_t));
    memcpy(instance->limbs, operand.limbs, operand.length * sizeof(mp_limb_t));
    instance->signed_length = (int64_t)operand.length * int_sign(number);
    return value_of(instance);
}

CONSTRUCTOR(Int, "int", POSITIONAL_OR(VALUE, "x", ABSENT), NAMED_OR(VALUE, "base", ABSENT)) {
    OWNED Value number = args[1].value   ? convert_in_base(args[0].value, args[1].value)
                         : args[0].value ? convert(args[0].value)
                                         : small_int(0);
    return number == RAISED || type == &int_type ? value_move(&number) : as_subclass(type, number);
}

static Value int_repr(Value self) {
    if (is_small_int(self))
        return str_from_integer(small_int_value(self));
    SCRATCH(out);
    if (int_sign(self) < 0)
        buffer_append_byte(&out, '-');
    return int_append_digits(&out, self, 10) ? str_from_buffer(&out) : RAISED;
}

static Hash int_hash(Value self) {
    Operand operand;
    operand_of_int(&operand, self);
    if (operand.length <= 1) {
        int64_t hash = (int64_t)(operand.limbs[0] % HASH_MODULUS);
        return number_finish_hash(operand.negative ? -hash : hash);
    }
    IntView view;
    return number_hash_big(int_view(self, &view));
}

static Value int_compare_slot(Value self, Value other, Relation relation) {
    return is_int(other) ? bool_from(relation_holds(relation, int_compare(self, other))) : NOT_IMPLEMENTED;
}

static Answer int_truth(Value self) {
    return int_sign(self) != 0;
}

static Value int_invert(Value self) {
    return int_subtract(small_int(-1), self);
}

static Value int_to_float(Value self) {
    double number;
    return int_to_double(self, &number) ? float_from(number) : RAISED;
}

VALUE_METHOD(Int, bit_length) {
    return small_int((int64_t)int_bit_length(self));
}

VALUE_METHOD(Int, bit_count) {
    Operand operand;
    operand_of_int(&operand, self);
    return small_int(operand.length ? (int64_t)mpn_popcount(operand.limbs, operand.length) : 0);
}

static bool read_byte_order(Value order, bool *big_endian) {
    *big_endian = !order || str_equal(order, NAME("big"));
    return *big_endian || str_equal(order, NAME("little")) ||
           fail_with(&ValueError, "byteorder must be either 'little' or 'big'");
}

VALUE_METHOD(Int, to_bytes, NAMED_OR(INDEX, "length", 1), NAMED_OR(STR, "byteorder", ABSENT),
             KEYWORD_OR(TRUTH, "signed", false)) {
    bool big_endian;
    if (!read_byte_order(args[1].value, &big_endian))
        return RAISED;
    if (args[0].index < 0)
        return raise_error(&ValueError, "length argument must be non-negative");
    size_t size = args[0].index;
    if (!heap_admits(size, 1))
        return RAISED;
    char *bytes = heap_allocate(size + 1);
    Value result = int_to_bytes(self, bytes, size, big_endian, args[2].truth)
                       ? bytes_from_text((Text){bytes, size})
                       : RAISED;
    heap_free(bytes, size + 1);
    return result;
}

CLASS_METHOD(Int, from_bytes, NAMED(VALUE, "bytes"), NAMED_OR(STR, "byteorder", ABSENT),
             KEYWORD_OR(TRUTH, "signed", false)) {
    bool big_endian;
    OWNED Value bytes =
        read_byte_order(args[1].value, &big_endian) ? bytes_from_object(args[0].value) : RAISED;
    if (bytes == RAISED)
        return RAISED;
    OWNED Value number = int_from_bytes(bytes_text(bytes), big_endian, args[2].truth);
    return type == &int_type ? value_move(&number) : call_value(value_of(type), ARGUMENTS(number));
}

VALUE_METHOD(Int, __round__, POSITIONAL_OR(VALUE, "ndigits", NONE)) {
    ptrdiff_t places = 0;
    if (args[0].value != NONE && !value_to_size(args[0].value, NULL, &places))
        return RAISED;
    if (places >= 0)
        return int_exact(self);
    if (places < -(ptrdiff_t)int_bit_length(self))
        return small_int(0);
    OWNED Value unit = int_power(small_int(10), small_int(-places));
    if (unit == RAISED)
        return RAISED;
    OWNED Value units = int_divide_to_nearest(self, unit);
    return int_multiply(units, unit);
}

/* Defines a method that gives the number as it is. */
#define IDENTITY_METHOD(name)                                                                                \
    VALUE_METHOD(Int, name) {                                                                                \
        return int_exact(self);                                                                              \
    }

IDENTITY_METHOD(conjugate)
IDENTITY_METHOD(__trunc__)
IDENTITY_METHOD(__floor__)
IDENTITY_METHOD(__ceil__)

VALUE_METHOD(Int, as_integer_ratio) {
    return tuple_pair_taking(int_exact(self), small_int(1));
}

VALUE_METHOD(Int, is_integer) {
    return TRUE;
}

VALUE_METHOD(Int, __getnewargs__) {
    return TUPLE_TAKING(int_exact(self));
}

static Value get_zero(Value self MAYBE_UNUSED) {
    return small_int(0);
}

static Value get_one(Value self MAYBE_UNUSED) {
    return small_int(1);
}

static const Member members[] = {
    NATIVE(Int, bit_length),
    NATIVE(Int, bit_count),
    NATIVE(Int, to_bytes),
    NATIVE(Int, from_bytes),
    NATIVE(Int, conjugate),
    NATIVE(Int, as_integer_ratio),
    NATIVE(Int, is_integer),
    NATIVE(Int, __round__),
    NATIVE(Int, __trunc__),
    NATIVE(Int, __floor__),
    NATIVE(Int, __ceil__),
    NATIVE(Int, __getnewargs__),
    COMPUTED("real", int_exact, NULL),
    COMPUTED("imag", get_zero, NULL),
    COMPUTED("numerator", int_exact, NULL),
    COMPUTED("denominator", get_one, NULL),
    MORE_MEMBERS(int_format_members),
    {0},
};

BUILTIN_TYPE(int_type, "int", .doc = "An integer of any size.",
             .flags = TYPE_SUBCLASSABLE | TYPE_VARIABLE_SIZE | TYPE_IS_INT | TYPE_MATCHES_SELF,
             .size = sizeof(BigInt),
             .slots = {.construct = Int_construct,
                       .repr = int_repr,
                       .hash = int_hash,
                       .compare = int_compare_slot,
                       .truth = int_truth,
                       .binary = {[NUMBER_ADD] = int_add,
                                  [NUMBER_SUBTRACT] = int_subtract,
                                  [NUMBER_MULTIPLY] = int_multiply,
                                  [NUMBER_TRUE_DIVIDE] = int_true_divide,
                                  [NUMBER_FLOOR_DIVIDE] = int_floor_divide,
                                  [NUMBER_REMAINDER] = int_remainder,
                                  [NUMBER_DIVMOD] = int_divmod,
                                  [NUMBER_POWER] = int_power,
                                  [NUMBER_AND] = int_and,
                                  [NUMBER_OR] = int_or,
                                  [NUMBER_XOR] = int_xor,
                                  [NUMBER_LSHIFT] = int_shift_left,
                                  [NUMBER_RSHIFT] = int_shift_right},
                       .power_modulo = int_power_modulo,
                       .negative = int_negative,
                       .positive = int_exact,
                       .absolute = int_absolute,
                       .invert = int_invert,
                       .to_index = int_exact,
                       .to_int = int_exact,
                       .to_float = int_to_float},
             .members = members);

CONSTRUCTOR(Bool, "bool", POSITIONAL_OR(TRUTH, "object", false)) {
    return bool_from(args[0].truth);
}

static Value bool_repr(Value self) {
    return retain(self == TRUE ? NAME("True") : NAME("False"));
}

static Value bool_and(Value left, Value right) {
    return is_bool(left) && is_bool(right) ? bool_from(left == TRUE && right == TRUE) : int_and(left, right);
}

static Value bool_or(Value left, Value right) {
    return is_bool(left) && is_bool(right) ? bool_from(left == TRUE || right == TRUE) : int_or(left, right);
}

static Value bool_xor(Value left, Value right) {
    return is_bool(left) && is_bool(right) ? bool_from(left != right) : int_xor(left, right);
}

static Value bool_invert(Value self) {
    if (!error_warn(
            &DeprecationWarning,
            "Bitwise inversion '~' on bool is deprecated and will be removed in Python 3.16. This returns "
            "the bitwise inversion of the underlying int object and is usually not what you expect from "
            "negating a bool. Use the 'not' operator for boolean negation or ~int(x) if you really want "
            "the bitwise inversion of the underlying int."))
        return RAISED;
    return int_invert(self);
}

BUILTIN_TYPE(bool_type, "bool", .doc = "True or False, which as ints are 1 and 0.", .base = &int_type,
             .slots = {.construct = Bool_construct,
                       .repr = bool_repr,
                       .invert = bool_invert,
                       .binary = {[NUMBER_AND] = bool_and, [NUMBER_OR] = bool_or, [NUMBER_XOR] = bool_xor}});
