/* Arithmetic on any values. The operands' number slots take turns, and a sequence's + and * come last. */
#include "vm/runtime.h"

static const char *const symbols[] = {
#define OPERATOR(name, stem, symbol) symbol,
    NUMBER_OPERATORS(OPERATOR)
#undef OPERATOR
};

/* The left operand goes first, unless the right one is of a subclass that does the operation differently. */
static ALWAYS_INLINE Value try_number_slots(NumberOperator which, Value left, Value right) {
    Type *left_type = type_of(left);
    Type *right_type = type_of(right);
    BinarySlot first = left_type->slots.binary[which];
    BinarySlot second = right_type->slots.binary[which];
    if (first == second || !second)
        return first ? first(left, right) : NOT_IMPLEMENTED;
    if (!first)
        return second(left, right);
    bool right_leads = type_is_subtype(right_type, left_type);
    Value result = (right_leads ? second : first)(left, right);
    return result != NOT_IMPLEMENTED ? result : (right_leads ? first : second)(left, right);
}

static Value repeat_sequence(Value (*repeat)(Value, ptrdiff_t), Value sequence, Value count) {
    if (!has_index(count))
        return raise_error(&TypeError, "can't multiply sequence by non-int of type '%T'", count);
    ptrdiff_t times;
    return value_to_size(count, &OverflowError, &times) ? repeat(sequence, times) : RAISED;
}

static Value try_sequence_slots(NumberOperator which, Value left, Value right, bool in_place) {
    const Slots *slots = &type_of(left)->slots;
    if (which == NUMBER_ADD) {
        BinarySlot concat = in_place && slots->concat_in_place ? slots->concat_in_place : slots->concat;
        return concat ? concat(left, right) : NOT_IMPLEMENTED;
    }
    if (which != NUMBER_MULTIPLY)
        return NOT_IMPLEMENTED;
    if (in_place && slots->repeat_in_place)
        return repeat_sequence(slots->repeat_in_place, left, right);
    if (slots->repeat)
        return repeat_sequence(slots->repeat, left, right);
    if (type_of(right)->slots.repeat)
        return repeat_sequence(type_of(right)->slots.repeat, right, left);
    return NOT_IMPLEMENTED;
}

Value operate_refuse(NumberOperator which, Value left, Value right, bool in_place) {
    bool prints = which == NUMBER_RSHIFT && !in_place && is_exact(left, &native_function_type) &&
                  !strcmp(AS(NativeFunction, left)->native->name, "print");
    return raise_error(&TypeError, "unsupported operand type(s) for %s%s: '%T' and '%T'%s",
                       in_place && which == NUMBER_POWER ? "**" : symbols[which], in_place ? "=" : "", left,
                       right, prints ? ". Did you mean \"print(<message>, file=<output_stream>)\"?" : "");
}

static ALWAYS_INLINE Value apply(NumberOperator which, Value left, Value right, bool in_place) {
    Value result = try_number_slots(which, left, right);
    if (result == NOT_IMPLEMENTED)
        result = try_sequence_slots(which, left, right, in_place);
    return result != NOT_IMPLEMENTED ? result : operate_refuse(which, left, right, in_place);
}

Value operate(NumberOperator operator, Value left, Value right) {
    return apply(operator, left, right, false);
}

Value operate_in_place(NumberOperator operator, Value left, Value right) {
    Type *type = type_of(left);
    BinarySlot slot = type->slots.in_place[operator];
    /* A subclass of list that defines __add__ alone still extends itself on +=. */
    if (!slot && operator== NUMBER_ADD &&(type->flags &TYPE_CLASS))
        slot = type->slots.concat_in_place;
    Value result = slot ? slot(left, right) : NOT_IMPLEMENTED;
    return result != NOT_IMPLEMENTED ? result : apply(operator, left, right, true);
}

Value operate_power_modulo(Value base, Value exponent, Value modulus) {
    if (modulus == NONE)
        return operate(NUMBER_POWER, base, exponent);
    bool exponent_leads = type_of(exponent) != type_of(base) && has_type(exponent, type_of(base));
    Value (*turns[])(Value, Value, Value) = {type_of(exponent_leads ? exponent : base)->slots.power_modulo,
                                             type_of(exponent_leads ? base : exponent)->slots.power_modulo,
                                             type_of(modulus)->slots.power_modulo};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        if (!turns[i] || (i > 0 && turns[i] == turns[0]) || (i > 1 && turns[i] == turns[1]))
            continue;
        Value result = turns[i](base, exponent, modulus);
        if (result != NOT_IMPLEMENTED)
            return result;
    }
    return raise_error(&TypeError, "unsupported operand type(s) for ** or pow(): '%T', '%T', '%T'", base,
                       exponent, modulus);
}

static Value apply_unary(UnarySlot slot, Value value, const char *operation) {
    return slot ? slot(value) : raise_error(&TypeError, "bad operand type for %s: '%T'", operation, value);
}

Value operate_negative(Value value) {
    return apply_unary(type_of(value)->slots.negative, value, "unary -");
}

Value operate_positive(Value value) {
    return apply_unary(type_of(value)->slots.positive, value, "unary +");
}

Value operate_absolute(Value value) {
    return apply_unary(type_of(value)->slots.absolute, value, "abs()");
}

Value operate_invert(Value value) {
    return apply_unary(type_of(value)->slots.invert, value, "unary ~");
}
