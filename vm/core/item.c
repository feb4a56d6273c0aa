/* Length, subscripts and membership of any container. */
#include "vm/runtime.h"
#include "vm/typing/typing.h"

bool is_sequence(Value value) {
    const Type *type = type_of(value);
    uint32_t sequences = TYPE_CLASS | TYPE_MATCHES_SEQUENCE | TYPE_IS_STR;
    return type->slots.get_item && !(type->flags & TYPE_IS_DICT) &&
           ((type->flags & sequences) || type->slots.view_bytes);
}

ptrdiff_t value_length(Value value) {
    const Slots *slots = &type_of(value)->slots;
    if (LIKELY(slots->length))
        return slots->length(value);
    raise_error(&TypeError, "object of type '%T' has no len()", value);
    return -1;
}

static bool read_length_hint(Value hint, ptrdiff_t *length) {
    if (!is_int(hint))
        return fail_with(&TypeError, "__length_hint__ must be an integer, not %T", hint);
    if (!int_to_int64(hint, length))
        return fail_with(&OverflowError, "Python int too large to convert to C ssize_t");
    return *length >= 0 || fail_with(&ValueError, "__length_hint__() should return >= 0");
}

ptrdiff_t value_length_hint(Value value, ptrdiff_t fallback) {
    ptrdiff_t length;
    if (type_of(value)->slots.length) {
        length = value_length(value);
        if (length >= 0 || !error_catch(&TypeError))
            return length;
    }
    OWNED Value hint = attribute_call_special(value, NAME("__length_hint__"), NO_ARGUMENTS);
    if (hint == RAISED)
        return error_catch(&TypeError) ? fallback : -1;
    if (!hint || hint == NOT_IMPLEMENTED)
        return fallback;
    return read_length_hint(hint, &length) ? length : -1;
}

static Value subscript_type(Value type, Value key) {
    if (type == value_of(&type_type))
        return generic_alias_new(type, key);
    OWNED Value method = attribute_find(type, NAME("__class_getitem__"));
    if (!method || method == NONE)
        return raise_error(&TypeError, "type '%s' is not subscriptable", AS(Type, type)->name);
    return method == RAISED ? RAISED : call_value(method, ARGUMENTS(key));
}

Value item_get(Value container, Value key) {
    BinarySlot get = type_of(container)->slots.get_item;
    if (LIKELY(get))
        return get(container, key);
    if (is_type(container))
        return subscript_type(container, key);
    return raise_error(&TypeError, "'%T' object is not subscriptable", container);
}

Value item_find(Value mapping, Value key) {
    if (is_exact(mapping, &dict_type))
        return retain(dict_lookup(mapping, key));
    Value item = item_get(mapping, key);
    return item == RAISED && error_catch(&KeyError) ? ABSENT : item;
}

bool item_set(Value container, Value key, Value value) {
    const Slots *slots = &type_of(container)->slots;
    if (LIKELY(slots->set_item))
        return slots->set_item(container, key, value);
    if (value)
        return fail_with(&TypeError, "'%T' object does not support item assignment", container);
    bool by_position =
        has_index(key) && (slots->length || slots->contains || has_type_flag(container, TYPE_CLASS));
    return fail_with(&TypeError, "'%T' object %s support item deletion", container,
                     by_position ? "doesn't" : "does not");
}

Answer item_contains(Value container, Value item) {
    const Slots *slots = &type_of(container)->slots;
    if (LIKELY(slots->contains))
        return slots->contains(container, item);
    OWNED Value iterator = iter_open(container);
    if (iterator == RAISED) {
        if (error_catch(&TypeError))
            raise_error(&TypeError, "argument of type '%T' is not iterable", container);
        return ANSWER_RAISED;
    }
    for (;;) {
        OWNED Value candidate = iter_next(iterator);
        if (!is_item(candidate))
            return candidate == RAISED ? ANSWER_RAISED : ANSWER_NO;
        Answer equal = values_equal(candidate, item);
        if (equal != ANSWER_NO)
            return equal;
    }
}
