/* The table of special methods, and the slots through which a class's own methods are called. */
#include "vm/classes/special.h"

#include "vm/buffers/export.h"
#include "vm/classes/descriptor.h"
#include "vm/runtime.h"

static ALWAYS_INLINE Value call_required(Value self, Value name, const Arguments *call) {
    Value method = type_lookup(type_of(self), name);
    return LIKELY(method) ? descriptor_call(method, self, call) : raise_with_value(&AttributeError, name);
}

static Value call_if_defined(Value self, Value name, Value other) {
    Value method = type_lookup(type_of(self), name);
    return method ? descriptor_call(method, self, ARGUMENTS(other)) : NOT_IMPLEMENTED;
}

static bool succeeded_taking(Value result) {
    release(result);
    return result != RAISED;
}

static Value dispatch_construct(Value type, const Arguments *call) {
    Value found = type_lookup(AS(Type, type), NAME("__new__"));
    OWNED Value function = is_exact(found, &staticmethod_type) && is_exact(type, &type_type)
                               ? retain(AS(MethodWrapper, found)->function)
                               : attribute_get(type, NAME("__new__"));
    return function == RAISED ? RAISED : call_with_self(function, type, call);
}

static Value dispatch_initialize(Value self, const Arguments *call) {
    OWNED Value result = call_required(self, NAME("__init__"), call);
    if (LIKELY(result == NONE) || result == RAISED)
        return result;
    return raise_error(&TypeError, "__init__() should return None, not '%T'", result);
}

static Value dispatch_call(Value self, const Arguments *call) {
    return call_required(self, NAME("__call__"), call);
}

static void dispatch_finalize(Value self) {
    OWNED Value method = retain(type_lookup(type_of(self), NAME("__del__")));
    if (method && !succeeded_taking(descriptor_call(method, self, NO_ARGUMENTS)))
        error_report_unraisable(method);
}

static Hash dispatch_hash(Value self) {
    OWNED Value result = call_required(self, NAME("__hash__"), NO_ARGUMENTS);
    if (result == RAISED)
        return HASH_RAISED;
    if (!is_int(result)) {
        raise_error(&TypeError, "__hash__ method should return an integer");
        return HASH_RAISED;
    }
    Hash hash = small_int_value(result);
    if (!is_small_int(result) && !int_to_int64(result, &hash))
        return int_type.slots.hash(result);
    return hash == HASH_RAISED ? -2 : hash;
}

static Value relation_name(Relation relation) {
    switch (relation) {
    case RELATION_LT:
        return NAME("__lt__");
    case RELATION_LE:
        return NAME("__le__");
    case RELATION_EQ:
        return NAME("__eq__");
    case RELATION_NE:
        return NAME("__ne__");
    case RELATION_GT:
        return NAME("__gt__");
    default:
        return NAME("__ge__");
    }
}

static Value dispatch_compare(Value self, Value other, Relation relation) {
    Value method = type_lookup(type_of(self), relation_name(relation));
    if (LIKELY(has_type_flag(method, TYPE_BINDS_SELF)))
        return descriptor_call(method, self, ARGUMENTS(other));
    /* A comparison that cannot be bound, such as `__eq__ = property(fail)`, counts as missing. */
    OWNED Value bound = method ? descriptor_bind(method, self, type_of(self)) : RAISED;
    if (bound != RAISED)
        return call_value(bound, ARGUMENTS(other));
    error_clear();
    return NOT_IMPLEMENTED;
}

/* A class says that it does not support an operation by setting the method to None. */
static Value call_unless_refused(Value self, Value name, const Arguments *call, const char *refusal) {
    Value method = type_lookup(type_of(self), name);
    return method && method != NONE ? descriptor_call(method, self, call)
                                    : raise_error(&TypeError, refusal, self);
}

static Answer dispatch_truth(Value self) {
    OWNED Value result = call_required(self, NAME("__bool__"), NO_ARGUMENTS);
    if (is_bool(result))
        return result == TRUE;
    if (result != RAISED)
        raise_error(&TypeError, "__bool__ should return bool, returned %T", result);
    return ANSWER_RAISED;
}

static Value dispatch_iter(Value self) {
    return call_unless_refused(self, NAME("__iter__"), NO_ARGUMENTS, "'%T' object is not iterable");
}

static Answer dispatch_contains(Value self, Value item) {
    OWNED Value result =
        call_unless_refused(self, NAME("__contains__"), ARGUMENTS(item), "'%T' object is not a container");
    return result == RAISED ? ANSWER_RAISED : value_truth(result);
}

static ptrdiff_t dispatch_length(Value self) {
    OWNED Value result = call_required(self, NAME("__len__"), NO_ARGUMENTS);
    if (LIKELY(is_small_int(result) && small_int_value(result) >= 0))
        return small_int_value(result);
    OWNED Value index = result == RAISED ? RAISED : value_to_index(result);
    if (index == RAISED)
        return -1;
    if (int_sign(index) < 0) {
        raise_error(&ValueError, "__len__() should return >= 0");
        return -1;
    }
    ptrdiff_t length;
    return value_to_size(index, &OverflowError, &length) ? length : -1;
}

static Value dispatch_get_attribute(Value self, Value name) {
    OWNED Value fallback = retain(type_lookup(type_of(self), NAME("__getattr__")));
    Value result = call_required(self, NAME("__getattribute__"), ARGUMENTS(name));
    if (result == RAISED && fallback && error_catch(&AttributeError))
        return descriptor_call(fallback, self, ARGUMENTS(name));
    return result;
}

static Value dispatch_descriptor_get(Value self, Value instance, Value owner) {
    OWNED Value method = retain(type_lookup(type_of(self), NAME("__get__")));
    if (!method)
        return retain(self);
    return call_value(method, ARGUMENTS(self, instance ? instance : NONE, owner ? owner : NONE));
}

static bool dispatch_set_attribute(Value self, Value name, Value value) {
    return succeeded_taking(value ? call_required(self, NAME("__setattr__"), ARGUMENTS(name, value))
                                  : call_required(self, NAME("__delattr__"), ARGUMENTS(name)));
}

static bool dispatch_descriptor_set(Value self, Value instance, Value value) {
    return succeeded_taking(value ? call_required(self, NAME("__set__"), ARGUMENTS(instance, value))
                                  : call_required(self, NAME("__delete__"), ARGUMENTS(instance)));
}

static bool dispatch_set_item(Value self, Value key, Value value) {
    return succeeded_taking(value ? call_required(self, NAME("__setitem__"), ARGUMENTS(key, value))
                                  : call_required(self, NAME("__delitem__"), ARGUMENTS(key)));
}

static Value dispatch_get_item(Value self, Value key) {
    return call_required(self, NAME("__getitem__"), ARGUMENTS(key));
}

static Value dispatch_power_modulo(Value base, Value exponent, Value modulus) {
    if (type_of(base)->slots.power_modulo != dispatch_power_modulo)
        return NOT_IMPLEMENTED;
    return call_required(base, NAME("__pow__"), ARGUMENTS(exponent, modulus));
}

/* Both operands may be of classes, whose slots are then the same function, so it gives each its turn. */
static Value dispatch_binary(NumberOperator which, BinarySlot dispatcher, Value left, Value right, Value name,
                             Value reflected) {
    Type *left_type = type_of(left);
    Type *right_type = type_of(right);
    bool right_waits = left_type != right_type && right_type->slots.binary[which] == dispatcher;
    if (left_type->slots.binary[which] == dispatcher) {
        Value result = NOT_IMPLEMENTED;
        if (right_waits && type_is_subtype(right_type, left_type) &&
            type_lookup(right_type, reflected) != type_lookup(left_type, reflected)) {
            right_waits = false;
            result = call_if_defined(right, reflected, left);
        }
        if (result == NOT_IMPLEMENTED)
            result = call_if_defined(left, name, right);
        if (result != NOT_IMPLEMENTED)
            return result;
    }
    return right_waits ? call_if_defined(right, reflected, left) : NOT_IMPLEMENTED;
}

#define OPERATOR(which, stem, symbol)                                                                        \
    static Value dispatch_##stem(Value left, Value right) {                                                  \
        return dispatch_binary(NUMBER_##which, dispatch_##stem, left, right, NAME("__" #stem "__"),          \
                               NAME("__r" #stem "__"));                                                      \
    }
NUMBER_OPERATORS(OPERATOR)
#undef OPERATOR

#define OPERATOR(which, stem, symbol)                                                                        \
    static Value dispatch_in_place_##stem(Value self, Value other) {                                         \
        return call_required(self, NAME("__i" #stem "__"), ARGUMENTS(other));                                \
    }
AUGMENTED_OPERATORS(OPERATOR)
#undef OPERATOR

/* The methods that take no argument and whose result needs no check here. */
#define UNARY_METHODS(UNARY)                                                                                 \
    UNARY(repr, "__repr__", WRAP_UNARY)                                                                      \
    UNARY(str, "__str__", WRAP_UNARY)                                                                        \
    UNARY(next, "__next__", WRAP_NEXT)                                                                       \
    UNARY(await, "__await__", WRAP_UNARY)                                                                    \
    UNARY(async_iter, "__aiter__", WRAP_UNARY)                                                               \
    UNARY(async_next, "__anext__", WRAP_UNARY)                                                               \
    UNARY(negative, "__neg__", WRAP_UNARY)                                                                   \
    UNARY(positive, "__pos__", WRAP_UNARY)                                                                   \
    UNARY(absolute, "__abs__", WRAP_UNARY)                                                                   \
    UNARY(invert, "__invert__", WRAP_UNARY)                                                                  \
    UNARY(to_index, "__index__", WRAP_UNARY)                                                                 \
    UNARY(to_int, "__int__", WRAP_UNARY)                                                                     \
    UNARY(to_float, "__float__", WRAP_UNARY)

#define UNARY(slot, name, wrapping)                                                                          \
    static Value dispatch_##slot(Value self) {                                                               \
        return call_required(self, NAME(name), NO_ARGUMENTS);                                                \
    }
UNARY_METHODS(UNARY)
#undef UNARY

/* clang-format off */
#define ROW(name, slot, wrapping, dispatcher, ...) \
    {name, SLOT_INDEX(slot), wrapping, (AnySlot)(dispatcher), __VA_ARGS__ + 0},
#define UNARY(slot, name, wrapping) ROW(name, slot, wrapping, dispatch_##slot)
#define BINARY(which, stem, symbol) \
    ROW("__" #stem "__", binary[NUMBER_##which], WRAP_BINARY, dispatch_##stem) \
    ROW("__r" #stem "__", binary[NUMBER_##which], WRAP_REFLECTED, dispatch_##stem)
#define IN_PLACE(which, stem, symbol) \
    ROW("__i" #stem "__", in_place[NUMBER_##which], WRAP_BINARY, dispatch_in_place_##stem)

const SpecialMethod special_methods[] = {
    ROW("__new__",          construct,       WRAP_NOTHING,          dispatch_construct)
    ROW("__init__",         initialize,      WRAP_CALL,             dispatch_initialize)
    ROW("__call__",         call,            WRAP_CALL,             dispatch_call)
    ROW("__del__",          finalize,        WRAP_FINALIZE,         dispatch_finalize)
    ROW("__hash__",         hash,            WRAP_HASH,             dispatch_hash)
    ROW("__lt__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_LT)
    ROW("__le__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_LE)
    ROW("__eq__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_EQ)
    ROW("__ne__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_NE)
    ROW("__gt__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_GT)
    ROW("__ge__",           compare,         WRAP_COMPARE,          dispatch_compare, RELATION_GE)
    ROW("__bool__",         truth,           WRAP_TRUTH,            dispatch_truth)
    ROW("__getattribute__", get_attribute,   WRAP_GET_ATTRIBUTE,    dispatch_get_attribute)
    ROW("__getattr__",      get_attribute,   WRAP_NOTHING,          dispatch_get_attribute)
    ROW("__setattr__",      set_attribute,   WRAP_SET_ATTRIBUTE,    dispatch_set_attribute)
    ROW("__delattr__",      set_attribute,   WRAP_DELETE_ATTRIBUTE, dispatch_set_attribute)
    ROW("__get__",          descriptor_get,  WRAP_DESCRIPTOR_GET,   dispatch_descriptor_get)
    ROW("__set__",          descriptor_set,  WRAP_STORE,            dispatch_descriptor_set)
    ROW("__delete__",       descriptor_set,  WRAP_DELETE,           dispatch_descriptor_set)
    ROW("__iter__",         iter,            WRAP_UNARY,            dispatch_iter)
    ROW("__len__",          length,          WRAP_LENGTH,           dispatch_length)
    ROW("__getitem__",      get_item,        WRAP_BINARY,           dispatch_get_item)
    ROW("__setitem__",      set_item,        WRAP_STORE,            dispatch_set_item)
    ROW("__delitem__",      set_item,        WRAP_DELETE,           dispatch_set_item)
    ROW("__contains__",     contains,        WRAP_CONTAINS,         dispatch_contains)
    ROW("__buffer__",       view_bytes,      WRAP_NOTHING,          export_view_of_class)
    UNARY_METHODS(UNARY)
    NUMBER_OPERATORS(BINARY)
    AUGMENTED_OPERATORS(IN_PLACE)
    /* These share their names with number slots, which do the dispatching and have the first claim to a wrapper. */
    ROW("__pow__",          power_modulo,    WRAP_NOTHING,          dispatch_power_modulo)
    ROW("__add__",          concat,          WRAP_BINARY,           NULL)
    ROW("__iadd__",         concat_in_place, WRAP_BINARY,           NULL)
    ROW("__mul__",          repeat,          WRAP_REPEAT,           NULL)
    ROW("__rmul__",         repeat,          WRAP_REPEAT,           NULL)
    ROW("__imul__",         repeat_in_place, WRAP_REPEAT,           NULL)
};
/* clang-format on */

const size_t special_method_count = COUNT_OF(special_methods);
