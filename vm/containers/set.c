/* The table behind set and frozenset. set_algebra.c combines sets, and set_methods.c has the types.
 *
 * The order of iteration shows where each member lies, so probing and growth follow common/number.h. */
#include "vm/containers/set.h"

#include "vm/containers/key_reader.h"
#include "vm/runtime.h"

static const SetEntry removed_entry = {ABSENT, HASH_RAISED};

static ALWAYS_INLINE bool is_unused(const SetEntry *entry) {
    return !entry->key && !entry->hash;
}

Value set_new(Type *type) {
    if (type != &set_type && type != &frozenset_type)
        return value_of(object_new(type));
    Set *set = object_allocate(&type->shape, sizeof *set, true);
    memset(&set->object + 1, 0, sizeof(Set) - sizeof(Object));
    return value_of(set);
}

/* For a table with no removed members, and a member that is not in it. */
static ALWAYS_INLINE void place(Set *set, SetEntry entry) {
    SetProbe probe = set_probe_start(entry.hash, set->size - 1);
    while (set->table[probe.slot].key)
        set_probe_next(&probe, set->size - 1);
    set->table[probe.slot] = entry;
}

/* The first member at or after `entry`. Counting them spares the empty end, which is long for small ints. */
static ALWAYS_INLINE const SetEntry *member_from(const SetEntry *entry) {
    while (!entry->key)
        entry++;
    return entry;
}

static NEVER_INLINE void resize(Set *set, size_t size) {
    if (size == SET_MINIMUM_SIZE && set->size == size && set->filled == (size_t)set->length)
        return;
    Set old = *set;
    set->table = memset(heap_allocate(size * sizeof(SetEntry)), 0, size * sizeof(SetEntry));
    set->size = size;
    set->filled = set->length;
    for (const SetEntry *entry = old.table; old.length--; entry++) {
        entry = member_from(entry);
        place(set, *entry);
    }
    heap_free(old.table, old.size * sizeof(SetEntry));
}

void set_compact(Value set) {
    Set *set_value = AS(Set, set);
    if (set_value->size && set_value->filled - set_value->length > (set_value->size - 1) / 4)
        resize(set_value, set_grown_size(set_value->length));
}

void set_clear(Value set) {
    Set *set_value = AS(Set, set), old = *set_value;
    set_value->table = NULL;
    set_value->length = 0;
    set_value->filled = set_value->size = 0;
    for (const SetEntry *entry = old.table; old.length--; entry++) {
        entry = member_from(entry);
        release(entry->key);
    }
    heap_free(old.table, old.size * sizeof(SetEntry));
}

/* `*slot` is the member's entry, or else where it would go. The search starts again whenever a comparison has
 * changed the set under it. */
static NEVER_INLINE Answer search_by_equality(Set *set, Value key, Hash hash, SetEntry **slot) {
    if (!set->table)
        resize(set, SET_MINIMUM_SIZE);
    SetEntry *table = set->table, *vacated = NULL;
    size_t size = set->size;
    for (SetProbe probe = set_probe_start(hash, size - 1);;) {
        SetEntry *entry = *slot = &table[probe.slot];
        if (is_unused(entry)) {
            *slot = vacated && !vacated->key ? vacated : entry;
            return ANSWER_NO;
        }
        set_probe_next(&probe, size - 1);
        if (!entry->key)
            vacated = entry;
        if (entry->hash != hash)
            continue;
        Value candidate = entry->key;
        Answer equal = key_equal(candidate, key);
        if (equal != ANSWER_RAISED && (set->table != table || set->size != size || entry->key != candidate))
            return stack_has_room(" in a set") ? search_by_equality(set, key, hash, slot) : ANSWER_RAISED;
        if (equal)
            return equal;
    }
}

/* The same for a set that has a table, as far as it goes without running Python code. */
static ALWAYS_INLINE Answer search(Set *set, Value key, Hash hash, SetEntry **slot) {
    SetEntry *vacated = NULL;
    size_t mask = set->size - 1;
    for (SetProbe probe = set_probe_start(hash, mask);; set_probe_next(&probe, mask)) {
        SetEntry *entry = *slot = &set->table[probe.slot];
        if (!entry->key) {
            if (!entry->hash) {
                *slot = vacated ? vacated : entry;
                return ANSWER_NO;
            }
            vacated = entry;
        } else if (entry->hash == hash) {
            return LIKELY(key_match(entry->key, key) == KEYS_MATCH)
                       ? ANSWER_YES
                       : search_by_equality(set, key, hash, slot);
        }
    }
}

static ALWAYS_INLINE bool add(Set *set, Value item, Hash hash) {
    if (UNLIKELY(!set->table))
        resize(set, SET_MINIMUM_SIZE);
    SetEntry *slot;
    Answer found = search(set, item, hash, &slot);
    if (found)
        return found == ANSWER_YES;
    bool was_unused = !slot->hash;
    *slot = (SetEntry){retain(item), hash};
    set->length++;
    if (was_unused && set_is_crowded(++set->filled, set->size - 1))
        resize(set, set_grown_size(set->length));
    return true;
}

bool set_add_hashed(Value set, Value item, Hash hash) {
    return add(AS(Set, set), item, hash);
}

bool set_add(Value set, Value item) {
    Hash hash = key_hash(item);
    return LIKELY(hash != HASH_RAISED) && add(AS(Set, set), item, hash);
}

static ALWAYS_INLINE Answer contains(Set *set, Value item, Hash hash) {
    SetEntry *slot;
    return set->length ? search(set, item, hash, &slot) : ANSWER_NO;
}

Answer set_contains_hashed(Value set, Value item, Hash hash) {
    return contains(AS(Set, set), item, hash);
}

Answer set_contains(Value set, Value item) {
    Hash hash = key_hash(item);
    return UNLIKELY(hash == HASH_RAISED) ? ANSWER_RAISED : contains(AS(Set, set), item, hash);
}

static Value vacate(Set *set, SetEntry *entry) {
    Value member = entry->key;
    *entry = removed_entry;
    set->length--;
    return member;
}

Answer set_discard_hashed(Value set, Value item, Hash hash) {
    Set *set_value = AS(Set, set);
    SetEntry *slot;
    Answer found = set_value->length ? search(set_value, item, hash, &slot) : ANSWER_NO;
    if (found == ANSWER_YES)
        release(vacate(set_value, slot));
    return found;
}

Answer set_discard(Value set, Value item) {
    Hash hash = key_hash(item);
    return hash == HASH_RAISED ? ANSWER_RAISED : set_discard_hashed(set, item, hash);
}

Value set_pop(Value set) {
    Set *set_value = AS(Set, set);
    if (!set_value->length)
        return ABSENT;
    size_t position = set_value->pop_position & (set_value->size - 1);
    while (!set_value->table[position].key)
        position = (position + 1) & (set_value->size - 1);
    set_value->pop_position = position + 1;
    return vacate(set_value, &set_value->table[position]);
}

static void reserve(Set *set, size_t extra) {
    if (set_is_crowded(set->filled + extra, MAX(set->size, SET_MINIMUM_SIZE) - 1))
        resize(set, set_size_above((set->length + extra) * 2));
    else if (!set->table)
        resize(set, SET_MINIMUM_SIZE);
}

/* Fills an unused table, which needs no comparisons. */
static void copy_members(Set *set, const Set *source) {
    bool same_layout = set->size == source->size && source->filled == (size_t)source->length;
    const SetEntry *entry = source->table;
    for (ptrdiff_t left = source->length; left--; entry++) {
        entry = member_from(entry);
        retain(entry->key);
        if (same_layout)
            set->table[entry - source->table] = *entry;
        else
            place(set, *entry);
    }
    set->filled = set->length = source->length;
}

bool set_update(Value set, Value iterable) {
    Set *self = AS(Set, set);
    if (is_any_set(iterable)) {
        if (set == iterable || !set_length(iterable))
            return true;
        reserve(self, set_length(iterable));
        if (!self->filled) {
            copy_members(self, AS(Set, iterable));
            return true;
        }
    } else if (is_exact(iterable, &dict_type)) {
        reserve(self, dict_length(iterable));
    }
    KEY_READER(reader, iterable);
    while (key_reader_next(&reader))
        if (!add(self, reader.item, reader.hash))
            return false;
    return reader.item == EXHAUSTED;
}

Value set_from_iterable(Type *type, Value iterable) {
    OWNED Value set = set_new(type);
    return set_update(set, iterable) ? value_move(&set) : RAISED;
}
