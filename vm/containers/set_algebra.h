/* Operations on a set and any iterable. A result is an exact set or frozenset, as its first operand is. */
#pragma once

#include "vm/containers/set.h"

Value set_copy(Value set);
Value set_union(Value set, Value other);
Value set_intersection(Value set, Value other);
Value set_difference(Value set, Value other);
Value set_symmetric_difference(Value set, Value other);

bool set_intersection_update(Value set, Value other);
bool set_difference_update(Value set, Value other);
bool set_symmetric_difference_update(Value set, Value other);

Answer set_is_subset(Value set, Value other);
Answer set_is_superset(Value set, Value other);
Answer set_is_disjoint(Value set, Value other);

/* Exchanges the members of two sets. */
void set_swap(Value left, Value right);
