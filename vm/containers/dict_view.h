/* The views of a dict, and its iterators. */
#pragma once

#include "vm/containers/dict.h"

typedef enum { DICT_KEYS, DICT_VALUES, DICT_ITEMS } DictPart;

typedef struct {
    Object object;
    Value dict;
} DictView;

typedef struct {
    Object object;
    Value dict;      /* ABSENT once exhausted */
    size_t position; /* as dict_next takes it; going backward, one past the next entry */
    int32_t expected_length, remaining;
} DictIterator;

extern Type dict_keys_type, dict_values_type, dict_items_type;
extern Type dict_key_iterator_type, dict_value_iterator_type, dict_item_iterator_type;

Value dict_view_new(Type *type, Value dict);
DictPart dict_view_part(Value view);
Value dict_iterator_new(Value dict, DictPart part, bool backward);

/* The next entry of a forward iterator. NULL at the end or after a change, which its `next` slot reports. */
static ALWAYS_INLINE DictEntry *dict_iterator_step(DictIterator *iterator) {
    if (UNLIKELY(!iterator->remaining || dict_length(iterator->dict) != iterator->expected_length))
        return NULL;
    DictEntry *entry = dict_next(iterator->dict, &iterator->position);
    iterator->remaining -= entry != NULL;
    return entry;
}

/* A key, a value, or a tuple of both. */
Value dict_entry_part(const DictEntry *entry, DictPart part);
