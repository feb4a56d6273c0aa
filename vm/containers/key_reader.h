/* An ItemReader that also gives each item's hash, which a set or a dict has at hand. */
#pragma once

#include "vm/containers/dict.h"
#include "vm/containers/item_reader.h"
#include "vm/containers/key.h"
#include "vm/containers/set.h"

typedef struct {
    Value table; /* the set or dict, borrowed; ABSENT if `items` is in use */
    size_t position;
    ptrdiff_t taken; /* from a set, whose table is not searched beyond its last member */
    ItemReader items;
    Value item; /* held until the next one; after the last it is EXHAUSTED or RAISED */
    Hash hash;
} KeyReader;

static ALWAYS_INLINE KeyReader key_reader_open(Value iterable) {
    bool has_hashes = is_exact(iterable, &dict_type) || is_any_set(iterable);
    return has_hashes ? (KeyReader){.table = iterable} : (KeyReader){.items = item_reader_open(iterable)};
}

static ALWAYS_INLINE void key_reader_close(KeyReader *reader) {
    item_reader_close(&reader->items);
}

#define KEY_READER(name, iterable)                                                                           \
    __attribute__((cleanup(key_reader_close))) KeyReader name = key_reader_open(iterable)

static ALWAYS_INLINE Value key_reader_next_in_table(KeyReader *reader) {
    if (is_exact(reader->table, &dict_type)) {
        const DictEntry *entry = dict_next(reader->table, &reader->position);
        reader->hash = entry ? entry->hash : 0;
        return entry ? retain(entry->key) : EXHAUSTED;
    }
    const SetEntry *entry =
        reader->taken++ < set_length(reader->table) ? set_next(reader->table, &reader->position) : NULL;
    reader->hash = entry ? entry->hash : 0;
    return entry ? retain(entry->key) : EXHAUSTED;
}

static ALWAYS_INLINE bool key_reader_next(KeyReader *reader) {
    if (reader->table)
        replace_taking(&reader->items.item, key_reader_next_in_table(reader));
    else if (item_reader_next(&reader->items))
        reader->hash = key_hash(reader->items.item);
    reader->item = reader->hash == HASH_RAISED ? RAISED : reader->items.item;
    return is_item(reader->item);
}
