/* weakref.proxy, which passes every operation on to its target. */
#include "vm/classes/weakref.h"
#include "vm/runtime.h"

/* The target of a proxy, or any other value as it is. */
static Value unwrap(Value value) {
    if (!is_exact(value, &weak_proxy_type) && !is_exact(value, &weak_callable_proxy_type))
        return retain(value);
    Value target = weakref_target(value);
    return target ? retain(target)
                  : raise_error(&ReferenceError, "weakly-referenced object no longer exists");
}

/* Defines a slot whose `operation` is an expression of `target` and the slot's other parameters. */
#define FORWARD(Result, failure, name, operation, ...)                                                       \
    static Result forward_##name(Value self __VA_OPT__(, ) __VA_ARGS__) {                                    \
        OWNED Value target = unwrap(self);                                                                   \
        return target == RAISED ? (failure) : (operation);                                                   \
    }

/* The same for an operation on `left` and `right`, either of which may be a proxy. */
#define FORWARD_BINARY(name, operation, ...)                                                                 \
    static Value forward_##name(Value self, Value other __VA_OPT__(, ) __VA_ARGS__) {                        \
        OWNED Value left = unwrap(self);                                                                     \
        OWNED Value right = left == RAISED ? RAISED : unwrap(other);                                         \
        return right == RAISED ? RAISED : (operation);                                                       \
    }

static Value next_of(Value target) {
    if (!is_iterator(target))
        return raise_error(&TypeError, "Weakref proxy referenced a non-iterator '%T' object", target);
    return type_of(target)->slots.next(target);
}

FORWARD(Value, RAISED, call, call_value(target, call), const Arguments *call)
FORWARD(Value, RAISED, str, value_str(target))
FORWARD(Answer, ANSWER_RAISED, truth, value_truth(target))
FORWARD(Value, RAISED, get_attribute, attribute_get(target, name), Value name)
FORWARD(bool, false, set_attribute, attribute_set(target, name, value), Value name, Value value)
FORWARD(Value, RAISED, iter, iter_open(target))
FORWARD(Value, RAISED, next, next_of(target))
FORWARD(ptrdiff_t, -1, length, value_length(target))
FORWARD(bool, false, set_item, item_set(target, key, value), Value key, Value value)
FORWARD(Answer, ANSWER_RAISED, contains, item_contains(target, item), Value item)
FORWARD(Value, RAISED, negative, operate_negative(target))
FORWARD(Value, RAISED, positive, operate_positive(target))
FORWARD(Value, RAISED, absolute, operate_absolute(target))
FORWARD(Value, RAISED, invert, operate_invert(target))
FORWARD(Value, RAISED, to_index, value_to_index(target))
FORWARD(Value, RAISED, to_int, call_value(value_of(&int_type), ARGUMENTS(target)))
FORWARD(Value, RAISED, to_float, call_value(value_of(&float_type), ARGUMENTS(target)))
FORWARD(Value, RAISED, method, call_method(target, name, NO_ARGUMENTS), Value name)
FORWARD_BINARY(get_item, item_get(left, right))
FORWARD_BINARY(compare, compare(left, right, relation), Relation relation)
FORWARD_BINARY(power_modulo, operate_power_modulo(left, right, modulus), Value modulus)

#define OPERATOR(which, stem, symbol) FORWARD_BINARY(stem, operate(NUMBER_##which, left, right))
NUMBER_OPERATORS(OPERATOR)
#undef OPERATOR

#define OPERATOR(which, stem, symbol)                                                                        \
    FORWARD_BINARY(in_place_##stem, operate_in_place(NUMBER_##which, left, right))
AUGMENTED_OPERATORS(OPERATOR)
#undef OPERATOR

static Value repr(Value self) {
    Value target = weakref_target(self);
    if (!target)
        return str_from_format("<weakproxy at %p; dead>", self);
    OWNED Value class = type_full_name(type_of(target));
    return str_from_format("<weakproxy at %p; to '%S' at %p>", self, class, target);
}

VALUE_METHOD(Proxy, __bytes__) {
    return forward_method(self, NAME("__bytes__"));
}

VALUE_METHOD(Proxy, __reversed__) {
    return forward_method(self, NAME("__reversed__"));
}

static const Member members[] = {NATIVE(Proxy, __bytes__), NATIVE(Proxy, __reversed__), {0}};

#define SLOT(name) .name = forward_##name
#define BINARY_SLOT(which, stem, symbol) .binary[NUMBER_##which] = forward_##stem,
#define IN_PLACE_SLOT(which, stem, symbol) .in_place[NUMBER_##which] = forward_in_place_##stem,
#define PROXY_TYPE(variable, name, call_slot)                                                                \
    BUILTIN_TYPE(variable, name, .size = sizeof(WeakReference),                                              \
                 .references = REFERENCES(WeakReference, callback, callback), .clear = weakref_unlink,       \
                 .members = members,                                                                         \
                 .slots = {.call = call_slot,                                                                \
                           .repr = repr,                                                                     \
                           SLOT(str),                                                                        \
                           SLOT(truth),                                                                      \
                           SLOT(compare),                                                                    \
                           SLOT(get_attribute),                                                              \
                           SLOT(set_attribute),                                                              \
                           SLOT(iter),                                                                       \
                           SLOT(next),                                                                       \
                           SLOT(length),                                                                     \
                           SLOT(get_item),                                                                   \
                           SLOT(set_item),                                                                   \
                           SLOT(contains),                                                                   \
                           SLOT(negative),                                                                   \
                           SLOT(positive),                                                                   \
                           SLOT(absolute),                                                                   \
                           SLOT(invert),                                                                     \
                           SLOT(to_index),                                                                   \
                           SLOT(to_int),                                                                     \
                           SLOT(to_float),                                                                   \
                           SLOT(power_modulo),                                                               \
                           NUMBER_OPERATORS(BINARY_SLOT) AUGMENTED_OPERATORS(IN_PLACE_SLOT)})

PROXY_TYPE(weak_proxy_type, "weakref.ProxyType", NULL);
PROXY_TYPE(weak_callable_proxy_type, "weakref.CallableProxyType", forward_call);
