/* The _operator module: Python's operators as functions. */
#include "vm/containers/item_reader.h"
#include "vm/load/module.h"
#include "vm/modules/operator_getters.h"
#include "vm/runtime.h"

static Value negate(Value value) {
    Answer truth = value_truth(value);
    return truth == ANSWER_RAISED ? RAISED : bool_from(!truth);
}

static Value concatenate(Value left, Value right, bool in_place) {
    const Slots *slots = &type_of(left)->slots;
    BinarySlot slot = in_place && slots->concat_in_place ? slots->concat_in_place : slots->concat;
    if (slot)
        return slot(left, right);
    if (!is_sequence(left) || !is_sequence(right))
        return raise_error(&TypeError, "'%T' object can't be concatenated", left);
    return in_place ? operate_in_place(NUMBER_ADD, left, right) : operate(NUMBER_ADD, left, right);
}

/* The position of the first match, or with `counting` the number of matches. */
static Value search(Value iterable, Value wanted, bool counting) {
    ITEM_READER(reader, iterable);
    if (reader.iterator == RAISED && error_catch(&TypeError))
        return raise_error(&TypeError, "argument of type '%T' is not iterable", iterable);
    int64_t count = 0;
    for (int64_t position = 0; item_reader_next(&reader); position++) {
        Answer equal = values_equal(reader.item, wanted);
        if (equal == ANSWER_RAISED || (equal && !counting))
            return equal == ANSWER_RAISED ? RAISED : small_int(position);
        count += equal;
    }
    if (reader.item == RAISED)
        return RAISED;
    return counting ? small_int(count) : raise_error(&ValueError, "sequence.index(x): x not in sequence");
}

static bool read_digest(Value value, bool as_str, Text *text) {
    ByteView view;
    if (as_str && !str_is_ascii(AS(Str, value)))
        return fail_with(&TypeError, "comparing strings with non-ASCII characters is not supported");
    if (!as_str && !value_view_bytes(value, &view))
        return false;
    *text = as_str ? str_text(value) : (Text){view.bytes, view.length};
    return true;
}

/* Takes a time that depends on the length of the second alone. */
static Value compare_digests(Value left, Value right) {
    bool as_str = is_str(left) && is_str(right);
    if (!as_str && !type_of(left)->slots.view_bytes && !type_of(right)->slots.view_bytes)
        return raise_error(&TypeError, "unsupported operand types(s) or combination of types: '%T' and '%T'",
                           left, right);
    Text first = {0}, second = {0};
    if (!read_digest(left, as_str, &first))
        return RAISED;
    OWNED Value copy = bytes_from_text(first); /* viewing the second may run Python code */
    if (!read_digest(right, as_str, &second))
        return RAISED;
    volatile uint8_t difference = first.length != second.length;
    const char *compared = difference ? second.bytes : bytes_text(copy).bytes;
    for (size_t i = 0; i < second.length; i++)
        difference |= compared[i] ^ second.bytes[i];
    return bool_from(!difference);
}

#define FUNCTIONS_OF_A(X)                                                                                    \
    X(abs, operate_absolute(a))                                                                              \
    X(neg, operate_negative(a))                                                                              \
    X(pos, operate_positive(a))                                                                              \
    X(inv, operate_invert(a))                                                                                \
    X(invert, operate_invert(a))                                                                             \
    X(index, value_to_index(a))                                                                              \
    X(truth, bool_from_answer(value_truth(a)))                                                               \
    X(not_, negate(a))

#define ARITHMETIC(X, name, in_place_name, operation)                                                        \
    X(name, operate(NUMBER_##operation, a, b))                                                               \
    X(in_place_name, operate_in_place(NUMBER_##operation, a, b))

#define FUNCTIONS_OF_A_AND_B(X)                                                                              \
    ARITHMETIC(X, add, iadd, ADD)                                                                            \
    ARITHMETIC(X, sub, isub, SUBTRACT)                                                                       \
    ARITHMETIC(X, mul, imul, MULTIPLY)                                                                       \
    ARITHMETIC(X, matmul, imatmul, MATRIX_MULTIPLY)                                                          \
    ARITHMETIC(X, truediv, itruediv, TRUE_DIVIDE)                                                            \
    ARITHMETIC(X, floordiv, ifloordiv, FLOOR_DIVIDE)                                                         \
    ARITHMETIC(X, mod, imod, REMAINDER)                                                                      \
    ARITHMETIC(X, pow, ipow, POWER)                                                                          \
    ARITHMETIC(X, lshift, ilshift, LSHIFT)                                                                   \
    ARITHMETIC(X, rshift, irshift, RSHIFT)                                                                   \
    ARITHMETIC(X, and_, iand, AND)                                                                           \
    ARITHMETIC(X, or_, ior, OR)                                                                              \
    ARITHMETIC(X, xor, ixor, XOR)                                                                            \
    X(lt, compare(a, b, RELATION_LT))                                                                        \
    X(le, compare(a, b, RELATION_LE))                                                                        \
    X(eq, compare(a, b, RELATION_EQ))                                                                        \
    X(ne, compare(a, b, RELATION_NE))                                                                        \
    X(gt, compare(a, b, RELATION_GT))                                                                        \
    X(ge, compare(a, b, RELATION_GE))                                                                        \
    X(is_, bool_from(a == b))                                                                                \
    X(is_not, bool_from(a != b))                                                                             \
    X(concat, concatenate(a, b, false))                                                                      \
    X(iconcat, concatenate(a, b, true))                                                                      \
    X(contains, bool_from_answer(item_contains(a, b)))                                                       \
    X(countOf, search(a, b, true))                                                                           \
    X(indexOf, search(a, b, false))                                                                          \
    X(getitem, item_get(a, b))                                                                               \
    X(delitem, none_or_raised(item_set(a, b, ABSENT)))                                                       \
    X(_compare_digest, compare_digests(a, b))

#define DEFINE_OF_A(name, result)                                                                            \
    FUNCTION(Operator, name, POSITIONAL(VALUE, "a")) {                                                       \
        Value a = args[0].value;                                                                             \
        return result;                                                                                       \
    }
#define DEFINE_OF_A_AND_B(name, result)                                                                      \
    FUNCTION(Operator, name, POSITIONAL(VALUE, "a"), POSITIONAL(VALUE, "b")) {                               \
        Value a = args[0].value, b = args[1].value;                                                          \
        return result;                                                                                       \
    }

FUNCTIONS_OF_A(DEFINE_OF_A)
FUNCTIONS_OF_A_AND_B(DEFINE_OF_A_AND_B)

FUNCTION(Operator, setitem, POSITIONAL(VALUE, "a"), POSITIONAL(VALUE, "b"), POSITIONAL(VALUE, "c")) {
    return none_or_raised(item_set(args[0].value, args[1].value, args[2].value));
}

FUNCTION(Operator, length_hint, POSITIONAL(VALUE, "obj"), POSITIONAL_OR(INDEX, "default", 0)) {
    ptrdiff_t hint = value_length_hint(args[0].value, args[1].index);
    return vm.raised ? RAISED : int_from(hint);
}

UNBOUND_NATIVE(Operator, call, NATIVE_FUNCTION) {
    if (!call->count)
        return raise_error(&TypeError, "call expected at least 1 argument, got 0");
    return call_value(call->values[0], &(Arguments){call->values + 1, call->count - 1, call->keywords});
}

#define LIST_FUNCTION(name, result) NATIVE(Operator, name),

static const Member members[] = {
    TYPE_MEMBER("itemgetter", item_getter_type),
    TYPE_MEMBER("attrgetter", attribute_getter_type),
    TYPE_MEMBER("methodcaller", method_caller_type),
    NATIVE(Operator, setitem),
    NATIVE(Operator, length_hint),
    NATIVE(Operator, call),
    FUNCTIONS_OF_A(LIST_FUNCTION) FUNCTIONS_OF_A_AND_B(LIST_FUNCTION){0},
};

NATIVE_MODULE(_operator, members, NULL);
