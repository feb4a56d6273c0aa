/* The table behind dict. dict_methods.c has the type.
 *
 * One block holds the hash table and then the entries, and `entries` points between the two. A slot of the
 * table has an entry's index in the bits under the mask and more of its hash in those above, so a search
 * seldom reads an entry that it does not want. Ints hash to themselves, which keeps neighbouring keys in
 * neighbouring slots; the higher bits of the hash steer the later probes. */
#include "vm/containers/key.h"
#include "vm/runtime.h"

#include "common/memory.h"

typedef uint32_t Slot;

enum { SLOT_EMPTY = 0, SLOT_DELETED = 1, MINIMUM_SLOTS = 8 };
#define SLOT_IN_USE (UINT32_C(1) << 31)

typedef struct {
    size_t position;
    uint64_t unused_hash;
} Probe;

static ALWAYS_INLINE Probe probe_start(const Dict *dict, Hash hash) {
    return (Probe){hash & dict->mask, hash};
}

static ALWAYS_INLINE void probe_advance(const Dict *dict, Probe *probe) {
    probe->unused_hash >>= 5;
    probe->position = (probe->position * 5 + 1 + probe->unused_hash) & dict->mask;
}

/* The table runs backward from the entries, so that finding a slot needs no size. */
static ALWAYS_INLINE Slot *slot_at(const Dict *dict, size_t position) {
    return (Slot *)dict->entries - 1 - position;
}

static ALWAYS_INLINE Slot slot_tag(const Dict *dict, Hash hash) {
    return ((Slot)(hash ^ hash >> 32) & ~dict->mask) | SLOT_IN_USE;
}

static size_t capacity_of(size_t slot_count) {
    return slot_count * 2 / 3;
}

static size_t block_size(size_t slot_count) {
    return slot_count * sizeof(Slot) + capacity_of(slot_count) * sizeof(DictEntry);
}

size_t dict_table_size(Value dict) {
    const Dict *dict_value = AS(Dict, dict);
    return dict_value->entries ? block_size((size_t)dict_value->mask + 1) : 0;
}

static void free_table(const Dict *dict) {
    if (dict->entries)
        heap_free(slot_at(dict, dict->mask), block_size((size_t)dict->mask + 1));
}

static ALWAYS_INLINE void allocate_table(Dict *dict, size_t slot_count) {
    Slot *slots = heap_allocate(block_size(slot_count));
    memset(slots, SLOT_EMPTY, slot_count * sizeof(Slot));
    dict->entries = (DictEntry *)(slots + slot_count);
    dict->mask = slot_count - 1;
    dict->capacity = capacity_of(slot_count);
}

static ALWAYS_INLINE void append_entry(Dict *dict, DictEntry entry) {
    Probe probe = probe_start(dict, entry.hash);
    while (*slot_at(dict, probe.position) & SLOT_IN_USE)
        probe_advance(dict, &probe);
    *slot_at(dict, probe.position) = slot_tag(dict, entry.hash) | dict->used;
    dict->entries[dict->used++] = entry;
}

/* Moves the live entries to a new table with at least that capacity, behind `gap` deleted ones. */
static NEVER_INLINE void rebuild(Dict *dict, size_t capacity, size_t gap) {
    size_t slot_count = MINIMUM_SLOTS;
    while (capacity_of(slot_count) < capacity)
        slot_count *= 2;
    if (slot_count > SLOT_IN_USE)
        memory_exhausted();
    Dict old = *dict;
    allocate_table(dict, slot_count);
    for (size_t i = 0; i < gap; i++)
        dict->entries[i] = (DictEntry){0};
    dict->first = dict->used = gap;
    dict->version = 0;
    for (size_t i = old.first; i < old.used; i++)
        if (old.entries[i].key)
            append_entry(dict, old.entries[i]);
    free_table(&old);
}

static ALWAYS_INLINE void make_room_for_one(Dict *dict) {
    if (LIKELY(dict->used < dict->capacity))
        return;
    if (dict->entries)
        rebuild(dict, (size_t)dict->length * 2, 0);
    else
        allocate_table(dict, MINIMUM_SLOTS);
}

void dict_reserve(Value dict, size_t extra) {
    Dict *dict_value = AS(Dict, dict);
    if (extra > dict_value->capacity - dict_value->used)
        rebuild(dict_value, dict_value->length + MAX(extra, (size_t)dict_value->length / 2), 0);
}

Value dict_new(void) {
    Dict *dict = object_allocate(&dict_type.shape, sizeof(Dict), true);
    memset(&dict->object + 1, 0, sizeof(Dict) - sizeof(Object));
    return value_of(dict);
}

Value dict_new_sized(size_t capacity) {
    Value dict = dict_new();
    if (capacity > capacity_of(MINIMUM_SLOTS))
        dict_reserve(dict, capacity);
    return dict;
}

/* Fills an empty dict, which needs no comparisons. */
static void copy_entries(Dict *dict, const Dict *source) {
    if (!source->length)
        return;
    size_t slot_count = (size_t)source->mask + 1;
    if (!dict->entries && source->used == (uint32_t)source->length && source->used >= slot_count / 4) {
        Slot *slots = heap_allocate(block_size(slot_count));
        memcpy(slots, slot_at(source, source->mask),
               slot_count * sizeof(Slot) + source->used * sizeof(DictEntry));
        dict->entries = (DictEntry *)(slots + slot_count);
        dict->mask = source->mask;
        dict->capacity = source->capacity;
        dict->used = source->used;
    } else {
        rebuild(dict, source->length, 0);
        for (size_t i = source->first; i < source->used; i++)
            if (source->entries[i].key)
                append_entry(dict, source->entries[i]);
    }
    dict->length = source->length;
    dict->version = 0;
    for (const DictEntry *entry = dict->entries, *end = entry + dict->used; entry < end; entry++) {
        retain(entry->key);
        retain(entry->value);
    }
}

void dict_clear(Value dict) {
    Dict *dict_value = AS(Dict, dict), old = *dict_value;
    *dict_value = (Dict){.object = old.object};
    for (size_t i = old.first; i < old.used; i++) {
        release(old.entries[i].key);
        release(old.entries[i].value);
    }
    free_table(&old);
}

/* What the searches give instead of an entry when a comparison raised. */
#define SEARCH_RAISED ((DictEntry *)1)

/* The next entry along the probe's path that has this hash, or NULL. */
static ALWAYS_INLINE DictEntry *next_candidate(const Dict *dict, Hash hash, Probe *probe) {
    Slot tag = slot_tag(dict, hash);
    for (Slot slot; (slot = *slot_at(dict, probe->position)) != SLOT_EMPTY;) {
        probe_advance(dict, probe);
        if ((slot ^ tag) <= dict->mask && dict->entries[slot ^ tag].hash == hash)
            return &dict->entries[slot ^ tag];
    }
    return NULL;
}

/* The search starts again whenever a comparison has changed the dict under it. */
static NEVER_INLINE DictEntry *search_by_equality(Dict *dict, Value key, Hash hash) {
    Probe probe = probe_start(dict, hash);
    for (DictEntry *entry; dict->length && (entry = next_candidate(dict, hash, &probe));) {
        const DictEntry *entries = dict->entries;
        uint32_t mask = dict->mask;
        Value candidate = entry->key;
        Answer equal = key_equal(candidate, key);
        if (equal == ANSWER_RAISED)
            return SEARCH_RAISED;
        if (dict->entries != entries || dict->mask != mask || entry >= entries + dict->used ||
            entry->key != candidate)
            probe = probe_start(dict, hash);
        else if (equal)
            return entry;
    }
    return NULL;
}

static ALWAYS_INLINE DictEntry *search(Dict *dict, Value key, Hash hash) {
    if (UNLIKELY(!dict->length))
        return NULL;
    Probe probe = probe_start(dict, hash);
    DictEntry *entry = next_candidate(dict, hash, &probe);
    if (!entry || LIKELY(key_match(entry->key, key) == KEYS_MATCH))
        return entry;
    return search_by_equality(dict, key, hash);
}

bool dict_find(Value dict, Value key, Hash hash, DictEntry **entry) {
    *entry = search(AS(Dict, dict), key, hash);
    return *entry != SEARCH_RAISED;
}

static NEVER_INLINE Value look_up_any_key(Value dict, Value key) {
    Hash hash = key_hash(key);
    if (UNLIKELY(hash == HASH_RAISED))
        return RAISED;
    DictEntry *entry = search(AS(Dict, dict), key, hash);
    if (!entry)
        return ABSENT;
    return UNLIKELY(entry == SEARCH_RAISED) ? RAISED : entry->value;
}

/* Most keys are small ints or strs that have been hashed, and are the very key in the table or not in it.
 * That much needs no call, and so no saved registers. */
Value dict_lookup(Value dict_value, Value key) {
    const Dict *dict = AS(Dict, dict_value);
    Hash hash = small_int_value(key);
    if (is_small_int(key) ? (uint64_t)hash >= HASH_MODULUS
                          : !is_exact(key, &str_type) || !(hash = AS(Str, key)->hash))
        return look_up_any_key(dict_value, key);
    if (UNLIKELY(!dict->length))
        return ABSENT;
    Probe probe = probe_start(dict, hash);
    const DictEntry *entry = next_candidate(dict, hash, &probe);
    if (!entry)
        return ABSENT;
    return LIKELY(entry->key == key) ? entry->value : look_up_any_key(dict_value, key);
}

DictEntry *dict_find_name(Value dict, Value name) {
    const Dict *dict_value = AS(Dict, dict);
    if (!dict_value->length)
        return NULL;
    Hash hash = str_hash(name);
    Probe probe = probe_start(dict_value, hash);
    for (DictEntry *entry; (entry = next_candidate(dict_value, hash, &probe));)
        if (LIKELY(entry->key == name) || (is_str(entry->key) && str_equal(entry->key, name)))
            return entry;
    return NULL;
}

void dict_insert_new_taking(Value dict, Value key, Hash hash, Value value) {
    Dict *dict_value = AS(Dict, dict);
    make_room_for_one(dict_value);
    append_entry(dict_value, (DictEntry){retain(key), value, hash});
    dict_value->length++;
    dict_value->version = 0;
}

static ALWAYS_INLINE bool store(Value dict, Value key, Hash hash, Value value) {
    DictEntry *entry = search(AS(Dict, dict), key, hash);
    if (UNLIKELY(entry == SEARCH_RAISED))
        return false;
    if (entry)
        replace_taking(&entry->value, retain(value));
    else
        dict_insert_new_taking(dict, key, hash, retain(value));
    return true;
}

bool dict_store_hashed(Value dict, Value key, Hash hash, Value value) {
    return store(dict, key, hash, value);
}

bool dict_store(Value dict, Value key, Value value) {
    Hash hash = key_hash(key);
    return LIKELY(hash != HASH_RAISED) && store(dict, key, hash, value);
}

void dict_store_name_taking(Value dict, Value name, Value value) {
    DictEntry *entry = dict_find_name(dict, name);
    if (entry)
        replace_taking(&entry->value, value);
    else
        dict_insert_new_taking(dict, name, str_hash(name), value);
}

Value dict_set_default(Value dict, Value key, Value value) {
    Hash hash = key_hash(key);
    DictEntry *entry;
    if (hash == HASH_RAISED || !dict_find(dict, key, hash, &entry))
        return RAISED;
    if (!entry)
        dict_insert_new_taking(dict, key, hash, retain(value));
    return retain(entry ? entry->value : value);
}

static Slot *slot_of_entry(const Dict *dict, const DictEntry *entry) {
    Slot wanted = slot_tag(dict, entry->hash) | (entry - dict->entries);
    Probe probe = probe_start(dict, entry->hash);
    while (*slot_at(dict, probe.position) != wanted)
        probe_advance(dict, &probe);
    return slot_at(dict, probe.position);
}

DictEntry dict_remove_entry(Value dict, DictEntry *entry) {
    Dict *dict_value = AS(Dict, dict);
    DictEntry removed = *entry;
    *slot_of_entry(dict_value, entry) = SLOT_DELETED;
    *entry = (DictEntry){0};
    dict_value->length--;
    dict_value->version = 0;
    return removed;
}

Value dict_pop(Value dict, Value key) {
    Hash hash = key_hash(key);
    DictEntry *entry;
    if (hash == HASH_RAISED || !dict_find(dict, key, hash, &entry))
        return RAISED;
    if (!entry)
        return ABSENT;
    DictEntry removed = dict_remove_entry(dict, entry);
    release(removed.key);
    return removed.value;
}

DictEntry *dict_first_entry(Value dict) {
    Dict *dict_value = AS(Dict, dict);
    while (!dict_value->entries[dict_value->first].key)
        dict_value->first++;
    return &dict_value->entries[dict_value->first];
}

/* Deleted entries at the end are used again, but their slots stay marked, so the capacity falls with them. */
DictEntry *dict_last_entry(Value dict) {
    Dict *dict_value = AS(Dict, dict);
    for (; !dict_value->entries[dict_value->used - 1].key; dict_value->used--)
        dict_value->capacity--;
    return &dict_value->entries[dict_value->used - 1];
}

bool dict_move_to_back(Value dict, DictEntry *entry) {
    Dict *self = AS(Dict, dict);
    if (entry == &self->entries[self->used - 1])
        return false;
    DictEntry moved = dict_remove_entry(dict, entry);
    make_room_for_one(self);
    append_entry(self, moved);
    self->length++;
    return true;
}

bool dict_move_to_front(Value dict, DictEntry *entry) {
    Dict *self = AS(Dict, dict);
    if (entry == dict_first_entry(dict))
        return false;
    DictEntry moved = dict_remove_entry(dict, entry);
    /* The entry may take a fresh slot, which is paid for out of the capacity. */
    if (!self->first || self->used == self->capacity)
        rebuild(self, (size_t)self->length * 2 + 2, self->length / 2 + 1);
    self->capacity--;
    uint32_t used = self->used;
    self->used = --self->first;
    append_entry(self, moved);
    self->used = used;
    self->length++;
    return true;
}

static bool merge_item(Value dict, Value key, Hash hash, Value value, bool overwrite) {
    if (!overwrite) {
        DictEntry *entry;
        if (!dict_find(dict, key, hash, &entry))
            return false;
        if (entry)
            return raise_with_value(&KeyError, key) != RAISED;
    }
    return dict_store_hashed(dict, key, hash, value);
}

static bool merge_dict(Value dict, Value source, bool overwrite) {
    if (!dict_length(dict)) {
        copy_entries(AS(Dict, dict), AS(Dict, source));
        return true;
    }
    if (dict_length(source) > dict_length(dict))
        dict_reserve(dict, dict_length(source));
    uint32_t used = AS(Dict, source)->used;
    size_t position = 0;
    for (const DictEntry *entry; (entry = dict_next(source, &position));) {
        OWNED Value key = retain(entry->key);
        OWNED Value value = retain(entry->value);
        if (!merge_item(dict, key, entry->hash, value, overwrite))
            return false;
        if (AS(Dict, source)->used != used)
            return fail_with(&RuntimeError, "dict mutated during update");
    }
    return true;
}

static bool merge_mapping(Value dict, Value mapping, bool overwrite) {
    OWNED Value listed = call_method(mapping, NAME("keys"), NO_ARGUMENTS);
    if (listed == RAISED)
        return false;
    OWNED Value iterator = iter_open(listed);
    if (iterator == RAISED)
        return error_catch(&TypeError) &&
               fail_with(&TypeError, "%T.keys() returned a non-iterable (type %T)", mapping, listed);
    OWNED Value keys = tuple_from_iterable(iterator);
    if (keys == RAISED)
        return false;
    for (ptrdiff_t i = 0; i < tuple_length(keys); i++) {
        Value key = tuple_items(keys)[i];
        OWNED Value value = item_get(mapping, key);
        Hash hash = value == RAISED ? HASH_RAISED : key_hash(key);
        if (hash == HASH_RAISED || !merge_item(dict, key, hash, value, overwrite))
            return false;
    }
    return true;
}

bool dict_merge(Value dict, Value mapping, bool overwrite) {
    if (is_dict(mapping) && type_of(mapping)->slots.iter == dict_type.slots.iter)
        return dict == mapping || merge_dict(dict, mapping, overwrite);
    return merge_mapping(dict, mapping, overwrite);
}

Value dict_copy(Value dict) {
    Value copy = dict_new();
    copy_entries(AS(Dict, copy), AS(Dict, dict));
    return copy;
}
