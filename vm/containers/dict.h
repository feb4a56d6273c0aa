/* dict: an array of entries in insertion order, and a hash table of indexes into it. */
#pragma once

#include "vm/core/type.h"

typedef struct {
    Value key; /* ABSENT in a deleted entry */
    Value value;
    Hash hash;
} DictEntry;

typedef struct {
    Object object;
    DictEntry *entries; /* NULL until something is stored */
    int32_t length;
    uint32_t first; /* every entry before this one is deleted */
    uint32_t used;  /* entries, counting the deleted ones */
    /* Set by caches that point at values. Adding or removing a key or moving the entries resets it to 0. */
    uint32_t version;
    uint32_t capacity; /* how far `used` may go before the table is rebuilt */
    uint32_t mask;     /* of the hash table */
} Dict;

extern Type dict_type, mapping_proxy_type;

static inline bool is_dict(Value value) {
    return has_type_flag(value, TYPE_IS_DICT);
}
static inline ptrdiff_t dict_length(Value dict) {
    return AS(Dict, dict)->length;
}

/* These take any dict and ignore what a subclass overrides. */

Value dict_new(void);
Value dict_new_sized(size_t capacity);
Value dict_copy(Value dict);

Value dict_lookup(Value dict, Value key); /* borrowed, or ABSENT, or RAISED */
bool dict_store(Value dict, Value key, Value value);
Value dict_pop(Value dict, Value key); /* or ABSENT, or RAISED */
void dict_clear(Value dict);

/* For callers that have the key's hash, or that look once and then insert. */
bool dict_find(Value dict, Value key, Hash hash, DictEntry **entry); /* `*entry` is NULL if it is missing */
void dict_insert_new_taking(Value dict, Value key, Hash hash, Value value); /* consumes `value` alone */
bool dict_store_hashed(Value dict, Value key, Hash hash, Value value);
void dict_reserve(Value dict, size_t extra);

/* The ends of a dict that is not empty. */
DictEntry *dict_first_entry(Value dict);
DictEntry *dict_last_entry(Value dict);

/* Takes an entry out. The caller then owns its key and value. */
DictEntry dict_remove_entry(Value dict, DictEntry *entry);

/* These change the order, in amortized constant time. False if the entry is there already. */
bool dict_move_to_back(Value dict, DictEntry *entry);
bool dict_move_to_front(Value dict, DictEntry *entry);

size_t dict_table_size(Value dict); /* in bytes */

/* For namespaces. The name is an exact str and is compared only with keys that are strs, so these cannot
 * fail. */
DictEntry *dict_find_name(Value dict, Value name); /* or NULL */
void dict_store_name_taking(Value dict, Value name, Value value);

/* Borrowed, or ABSENT. */
static inline Value dict_lookup_name(Value dict, Value name) {
    DictEntry *entry = dict_find_name(dict, name);
    return entry ? entry->value : ABSENT;
}

static inline void dict_store_name(Value dict, Value name, Value value) {
    dict_store_name_taking(dict, name, retain(value));
}

/* The next live entry from `*position`, which starts at 0, or NULL. It is good until the dict changes. */
static inline DictEntry *dict_next(Value self, size_t *position) {
    Dict *dict = AS(Dict, self);
    while (*position < dict->used) {
        DictEntry *entry = &dict->entries[(*position)++];
        if (entry->key)
            return entry;
    }
    return NULL;
}

/* Adds the items of anything with keys() and __getitem__. Unless `overwrite`, a repeated key is a KeyError.
 */
bool dict_merge(Value dict, Value mapping, bool overwrite);

/* As dict.update with one argument: a mapping, or an iterable of pairs. */
bool dict_update(Value dict, Value source);

/* As the methods setdefault and fromkeys. */
Value dict_set_default(Value dict, Value key, Value value);
Value dict_from_keys(Type *type, Value keys, Value value);

Value mapping_proxy_new(Value mapping);
