/* The types of the _collections module. */
#pragma once

#include "vm/core/type.h"

extern Type deque_type, deque_iterator_type, deque_reverse_iterator_type;
extern Type default_dict_type, ordered_dict_type;

/* The descriptor of a named tuple's field. */
typedef struct {
    Object object;
    Value doc;
    ptrdiff_t index;
} TupleGetter;

extern Type tuple_getter_type;
