/* list. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Object object;
    ptrdiff_t length;
    Value *items;
    ptrdiff_t capacity;
} List;

extern Type list_type, list_iterator_type; /* the iterator is a SequenceIterator */

static inline bool is_list(Value value) {
    return has_type_flag(value, TYPE_IS_LIST);
}

Value list_new(void);
Value list_from_values(const Value *values, size_t count);
Value list_from_values_taking(const Value *values, size_t count);
Value list_from_iterable(Value iterable);

/* Makes room for at least `extra` more items. */
void list_grow(List *list, size_t extra);

static ALWAYS_INLINE void list_append_taking(Value self, Value item) {
    List *list = AS(List, self);
    if (UNLIKELY(list->length == list->capacity))
        list_grow(list, 1);
    list->items[list->length++] = item;
}

static inline void list_append(Value list, Value item) {
    list_append_taking(list, retain(item));
}

void list_insert(Value list, ptrdiff_t at, Value item); /* `at` is from 0 to the length */
Value list_take(Value list, ptrdiff_t at);              /* removes an item that is there */
void list_clear(Value list);
void list_reverse(Value list);

bool list_extend(Value list, Value iterable);
bool list_sort(Value list, Value key, bool reverse); /* `key` may be NONE */
