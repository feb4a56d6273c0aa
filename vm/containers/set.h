/* set and frozenset, which iterate in CPython's order. */
#pragma once

#include "vm/core/type.h"

extern Type set_type, frozenset_type;

static inline bool is_any_set(Value value) {
    return has_type_flag(value, TYPE_IS_ANY_SET);
}

Value set_new(Type *type); /* an empty set or frozenset, which its maker may fill */
bool set_add(Value set, Value item);
bool set_update(Value set, Value iterable);
Answer set_contains(Value set, Value item);
Answer set_discard(Value set, Value item);
