/* The _functools module, with reduce and cmp_to_key. */
#include "vm/functools/functools.h"

#include "vm/containers/item_reader.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

FUNCTION(Functools, reduce, POSITIONAL(VALUE, "function"), POSITIONAL(VALUE, "iterable"),
         POSITIONAL_OR(VALUE, "initial", ABSENT)) {
    ITEM_READER(reader, args[1].value);
    if (reader.iterator == RAISED)
        return error_catch(&TypeError) ? raise_error(&TypeError, "reduce() arg 2 must support iteration")
                                       : RAISED;
    OWNED Value result = retain(args[2].value);
    while (result != RAISED && item_reader_next(&reader))
        replace_taking(&result, result ? call_value(args[0].value, ARGUMENTS(result, reader.item))
                                       : retain(reader.item));
    if (reader.item == RAISED)
        return RAISED;
    return result ? value_move(&result)
                  : raise_error(&TypeError, "reduce() of empty iterable with no initial value");
}

/* What cmp_to_key gives has no item, and calling it gives one that has. */
typedef struct {
    Object object;
    Value comparison, item;
} KeyWrapper;

static Value key_wrapper_new(Value comparison, Value item);

DEFINE_NATIVE(KeyWrapper_call, "K", NATIVE_FUNCTION, KeyWrapper *self, object_of, NAMED(VALUE, "obj")) {
    return key_wrapper_new(self->comparison, args[0].value);
}

static Value key_wrapper_compare(Value self, Value other, Relation relation) {
    if (type_of(other) != type_of(self))
        return raise_error(&TypeError, "other argument must be K instance");
    OWNED Value left = retain(AS(KeyWrapper, self)->item);
    OWNED Value right = retain(AS(KeyWrapper, other)->item);
    if (!left || !right)
        return raise_error(&AttributeError, "object");
    OWNED Value order = call_value(AS(KeyWrapper, self)->comparison, ARGUMENTS(left, right));
    if (is_small_int(order))
        return bool_from(relation_holds(relation, small_int_value(order)));
    return order == RAISED ? RAISED : compare(order, small_int(0), relation);
}

static Value key_wrapper_signature(Value self MAYBE_UNUSED) {
    return str_from_string("(obj)");
}

static const Member key_wrapper_members[] = {
    WRITABLE_FIELD("obj", KeyWrapper, item),
    COMPUTED("__text_signature__", key_wrapper_signature, NULL),
    {0},
};

BUILTIN_TYPE(key_wrapper_type, "functools.KeyWrapper", .size = sizeof(KeyWrapper),
             .references = REFERENCES(KeyWrapper, comparison, item),
             .slots = {.call = KeyWrapper_call, .hash = value_unhashable, .compare = key_wrapper_compare},
             .members = key_wrapper_members);

static Value key_wrapper_new(Value comparison, Value item) {
    KeyWrapper *wrapper = object_allocate(&key_wrapper_type.shape, sizeof *wrapper, true);
    wrapper->comparison = retain(comparison);
    wrapper->item = retain(item);
    return value_of(wrapper);
}

FUNCTION(Functools, cmp_to_key, NAMED(VALUE, "mycmp")) {
    return key_wrapper_new(args[0].value, ABSENT);
}

static const Member members[] = {
    NATIVE(Functools, reduce),
    NATIVE(Functools, cmp_to_key),
    TYPE_MEMBER("partial", partial_type),
    TYPE_MEMBER("_lru_cache_wrapper", lru_cache_type),
    {0},
};

NATIVE_MODULE(_functools, members, NULL);
