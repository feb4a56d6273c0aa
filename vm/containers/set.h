/* set and frozenset, which iterate in CPython's order. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Value key; /* ABSENT in a free slot */
    Hash hash; /* in a free slot: 0 if it was never used, else HASH_RAISED */
} SetEntry;

typedef struct {
    Object object;
    SetEntry *table; /* NULL until something is added */
    ptrdiff_t length;
    size_t filled; /* members, and slots that once had one */
    size_t size;   /* of the table */
    union {
        size_t pop_position;
        Hash hash; /* of a frozenset; 0 until it is computed */
    };
} Set;

extern Type set_type, frozenset_type;

static inline bool is_any_set(Value value) {
    return has_type_flag(value, TYPE_IS_ANY_SET);
}

Value set_new(Type *type); /* an empty set or frozenset, which its maker may fill */
bool set_add(Value set, Value item);
bool set_update(Value set, Value iterable);
Answer set_contains(Value set, Value item);
Answer set_discard(Value set, Value item);
void set_clear(Value set);

static inline ptrdiff_t set_length(Value set) {
    return AS(Set, set)->length;
}

/* For callers that have the item's hash. */
bool set_add_hashed(Value set, Value item, Hash hash);
Answer set_contains_hashed(Value set, Value item, Hash hash);
Answer set_discard_hashed(Value set, Value item, Hash hash);

Value set_from_iterable(Type *type, Value iterable);
Value set_pop(Value set); /* ABSENT if it is empty */

/* Rebuilds the table if removals have left it mostly marks. */
void set_compact(Value set);

/* The next member's entry from `*position`, which starts at 0, or NULL. It is good until the set changes. */
static inline SetEntry *set_next(Value self, size_t *position) {
    Set *set = AS(Set, self);
    while (*position < set->size) {
        SetEntry *entry = &set->table[(*position)++];
        if (entry->key)
            return entry;
    }
    return NULL;
}
