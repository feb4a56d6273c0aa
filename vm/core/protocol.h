/* Python's operations on any value, which find the slots that do the work. */
#pragma once

#include "common/text.h"
#include "vm/core/type.h"

/* Numbers and sequences: operator.c */
Value operate(NumberOperator operator, Value left, Value right);
Value operate_in_place(NumberOperator operator, Value left, Value right);
COLD Value operate_refuse(NumberOperator which, Value left, Value right, bool in_place); /* the TypeError */
Value operate_power_modulo(Value base, Value exponent, Value modulus);
Value operate_negative(Value value);
Value operate_positive(Value value);
Value operate_absolute(Value value);
Value operate_invert(Value value);

/* Comparison: compare.c */
Value compare(Value left, Value right, Relation relation);
/* The truth of that. As in containers, identical values are equal. */
Answer compare_truth(Value left, Value right, Relation relation);
static inline Answer values_equal(Value left, Value right) {
    if (left == right || are_small_ints(left, right))
        return left == right;
    return compare_truth(left, right, RELATION_EQ);
}

/* Whether the relation holds between two things whose `order` is negative, zero or positive. */
static inline bool relation_holds(Relation relation, ptrdiff_t order) {
    static const uint8_t accepted_orders[] = {[RELATION_LT] = 1, [RELATION_LE] = 3, [RELATION_EQ] = 2,
                                              [RELATION_NE] = 5, [RELATION_GT] = 4, [RELATION_GE] = 6};
    return accepted_orders[relation] >> (1 + (order > 0) - (order < 0)) & 1;
}

/* Conversions: protocol.c */
Answer value_truth(Value value);
Hash value_hash(Value value);
Hash value_identity_hash(Value value);
Hash value_unhashable(Value value); /* the `hash` slot of a type whose __hash__ is None */
Value value_repr(Value value);
Value value_str(Value value);
Value value_ascii(Value value);
Value value_format(Value value, Value spec); /* `spec` may be ABSENT */
bool value_append_repr(Buffer *buffer, Value value);

/* Guards the repr of a container against cycles: false if `value` is already being shown. */
bool repr_enter(Value value);
void repr_leave(Value value);

static inline bool has_index(Value value) {
    return type_of(value)->slots.to_index;
}
Value value_to_index(Value value); /* an exact int, by __index__ */
/* By __index__. Out of range it raises `overflow`, or clamps if that is NULL. */
bool value_to_size(Value value, Type *overflow, ptrdiff_t *size);
bool value_to_double(Value value, double *number);         /* by __float__ or __index__ */
bool value_call_float_method(Value value, double *number); /* which it has; even of a subclass of float */
bool value_view_bytes(Value value, ByteView *view);

Answer value_is_instance(Value value, Value classes); /* as isinstance() */
Answer value_is_subclass(Value type, Value classes);

/* What `type` itself answers, without __instancecheck__ or __subclasscheck__. */
Answer value_is_plain_instance(Value value, Value class);
Answer value_is_plain_subclass(Value type, Value class);

/* Containers: item.c */
bool is_sequence(Value value);       /* whether it can be indexed by position, as far as its type shows */
ptrdiff_t value_length(Value value); /* -1 if raised */
ptrdiff_t value_length_hint(Value value, ptrdiff_t fallback); /* likewise */
Value item_get(Value container, Value key);
Value item_find(Value mapping, Value key);              /* ABSENT instead of a KeyError */
bool item_set(Value container, Value key, Value value); /* an ABSENT value deletes */
Answer item_contains(Value container, Value item);

/* Iteration: iteration.c */
Value iter_open(Value iterable);
Value iter_until(Value callable, Value sentinel); /* iter(callable, sentinel) */
Value iter_self(Value iterator);                  /* the `iter` slot of an iterator */
static inline bool is_iterator(Value value) {
    return type_of(value)->slots.next;
}
Value iter_next_failed(
    void); /* EXHAUSTED if what was raised is a StopIteration, which it drops; else RAISED */

/* The next item of something that iter_open gave, or EXHAUSTED, or RAISED. */
Value iter_next(Value iterator);

/* Attributes: vm/classes/attribute.c. Names are interned, as NAME() and attribute_name give them. */
Value attribute_name(Value name); /* checks that it is a str, and interns it */
Value attribute_get(Value object, Value name);
Value attribute_find(Value object, Value name);            /* ABSENT instead of an AttributeError */
bool attribute_set(Value object, Value name, Value value); /* an ABSENT value deletes */
Value attribute_find_special(Value object, Value name);    /* bound, from the type alone; or ABSENT */
/* Calls a special method of the object's type, or gives ABSENT if it has none. */
Value attribute_call_special(Value object, Value name, const Arguments *call);
COLD Value attribute_raise_missing(Value object, Value name);

/* attribute_get_generic with ABSENT instead of an AttributeError of its own. */
Value attribute_find_generic(Value object, Value name);

/* The slots of `object` and `type`. */
Value attribute_get_generic(Value object, Value name);
bool attribute_set_generic(Value object, Value name, Value value);
Value attribute_get_of_type(Value type, Value name);
bool attribute_set_of_type(Value type, Value name, Value value);
/* The `get_attribute` slot of a class that has __getattr__ and inherits object's __getattribute__. */
Value attribute_get_with_fallback(Value object, Value name);

/* Calls: vm/interpreter/call.c */
Value call_value(Value callable, const Arguments *call);
Value call_with_self(Value callable, Value self, const Arguments *call); /* puts `self` first */
Value call_method(Value object, Value name, const Arguments *call);
Value call_unpacked(Value callable, Value tuple, Value dict); /* f(*tuple, **dict); `dict` may be ABSENT */
Value call_keywords_as_dict(const Arguments *call);
/* Makes `call` from an owned tuple and dict, which it replaces with what `call` borrows from. `dict` may be
 * NULL. */
bool call_flatten(Value *tuple, Value *dict, Arguments *call);

/* The same call without its first argument, which it must have. */
static inline Arguments arguments_after_first(const Arguments *call) {
    return (Arguments){call->values + 1, call->count - 1, call->keywords};
}

/* Positional arguments, for the functions above: call_value(f, ARGUMENTS(x, y)) */
#define ARGUMENTS(...)                                                                                       \
    (&(const Arguments){(const Value[]){__VA_ARGS__}, sizeof((const Value[]){__VA_ARGS__}) / sizeof(Value),  \
                        NULL})
#define NO_ARGUMENTS (&(const Arguments){NULL, 0, NULL})
