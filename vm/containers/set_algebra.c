/* Which operand is walked and which is copied shows in the order of the result, so that is as in CPython. */
#include "vm/containers/set_algebra.h"

#include "vm/containers/key.h"
#include "vm/runtime.h"

/* Goes through a set or dict, whose hashes are at hand, or through any other iterable. */
typedef struct {
    Value source; /* the set or dict, or an iterator */
    bool has_hashes;
    size_t position;
    Value item; /* after the last: EXHAUSTED or RAISED */
    Hash hash;
} Walk;

static ALWAYS_INLINE void walk_close(Walk *walk) {
    release(walk->item);
    release(walk->source);
}

#define SCOPED_WALK(name, iterable) __attribute__((cleanup(walk_close))) Walk name = walk_open(iterable)

static ALWAYS_INLINE Walk walk_open(Value iterable) {
    bool has_hashes = is_any_set(iterable) || is_exact(iterable, &dict_type);
    return (Walk){.source = has_hashes ? retain(iterable) : iter_open(iterable), .has_hashes = has_hashes};
}

static NEVER_INLINE Value next_hashed_item(Value iterator, Hash *hash) {
    OWNED Value item = iterator == RAISED ? RAISED : iter_next(iterator);
    return is_item(item) && (*hash = key_hash(item)) == HASH_RAISED ? RAISED : value_move(&item);
}

static ALWAYS_INLINE bool walk_next(Walk *walk) {
    release(walk->item);
    if (!walk->has_hashes) {
        walk->item = next_hashed_item(walk->source, &walk->hash);
    } else if (is_exact(walk->source, &dict_type)) {
        const DictEntry *entry = dict_next(walk->source, &walk->position);
        walk->item = entry ? (walk->hash = entry->hash, retain(entry->key)) : EXHAUSTED;
    } else {
        const SetEntry *entry = set_next(walk->source, &walk->position);
        walk->item = entry ? (walk->hash = entry->hash, retain(entry->key)) : EXHAUSTED;
    }
    return is_item(walk->item);
}

static Type *result_type(Value set) {
    return is_exact(set, &set_type) || has_type(set, &set_type) ? &set_type : &frozenset_type;
}

Value set_copy(Value set) {
    return set_from_iterable(result_type(set), set);
}

void set_swap(Value left, Value right) {
    Set *first = AS(Set, left), *second = AS(Set, right), old = *first;
    *first = (Set){first->object,  second->table, second->length,
                   second->filled, second->size,  {first->pop_position}};
    *second = (Set){second->object, old.table, old.length, old.filled, old.size, {second->pop_position}};
}

Value set_union(Value set, Value other) {
    OWNED Value result = set_copy(set);
    return set == other || set_update(result, other) ? value_move(&result) : RAISED;
}

Value set_intersection(Value set, Value other) {
    if (set == other)
        return set_copy(set);
    OWNED Value result = set_new(result_type(set));
    bool swapped = is_any_set(other) && set_length(other) > set_length(set);
    Value probed = swapped ? other : set;
    SCOPED_WALK(walk, swapped ? set : other);
    while (walk_next(&walk)) {
        Answer found = set_contains_hashed(probed, walk.item, walk.hash);
        if (found == ANSWER_RAISED || (found && !set_add_hashed(result, walk.item, walk.hash)))
            return RAISED;
        if (found && set_length(result) >= set_length(probed))
            break;
    }
    return walk.item == RAISED ? RAISED : value_move(&result);
}

bool set_intersection_update(Value set, Value other) {
    OWNED Value result = set_intersection(set, other);
    if (result != RAISED)
        set_swap(set, result);
    return result != RAISED;
}

bool set_difference_update(Value set, Value other) {
    if (set == other) {
        set_clear(set);
        return true;
    }
    bool other_is_far_larger = is_any_set(other) && set_length(other) / 8 > set_length(set);
    OWNED Value unwanted = other_is_far_larger ? set_intersection(set, other) : retain(other);
    if (unwanted == RAISED)
        return false;
    SCOPED_WALK(walk, unwanted);
    while (walk_next(&walk))
        if (set_discard_hashed(set, walk.item, walk.hash) == ANSWER_RAISED)
            return false;
    set_compact(set);
    return walk.item == EXHAUSTED;
}

static Answer holds(Value set_or_dict, Value item, Hash hash) {
    if (!is_exact(set_or_dict, &dict_type))
        return set_contains_hashed(set_or_dict, item, hash);
    DictEntry *entry;
    return dict_find(set_or_dict, item, hash, &entry) ? entry != NULL : ANSWER_RAISED;
}

Value set_difference(Value set, Value other) {
    ptrdiff_t other_length = is_any_set(other)             ? set_length(other)
                             : is_exact(other, &dict_type) ? dict_length(other)
                                                           : -1;
    if (set_length(set) / 4 > other_length) {
        OWNED Value copy = set_copy(set);
        return set_difference_update(copy, other) ? value_move(&copy) : RAISED;
    }
    OWNED Value result = set_new(result_type(set));
    SCOPED_WALK(walk, set);
    while (walk_next(&walk)) {
        Answer found = holds(other, walk.item, walk.hash);
        if (found == ANSWER_RAISED || (!found && !set_add_hashed(result, walk.item, walk.hash)))
            return RAISED;
    }
    return value_move(&result);
}

bool set_symmetric_difference_update(Value set, Value other) {
    if (set == other) {
        set_clear(set);
        return true;
    }
    bool is_distinct = is_any_set(other) || is_exact(other, &dict_type);
    OWNED Value distinct = is_distinct ? retain(other) : set_from_iterable(&set_type, other);
    if (distinct == RAISED)
        return false;
    SCOPED_WALK(walk, distinct);
    while (walk_next(&walk)) {
        Answer found = set_discard_hashed(set, walk.item, walk.hash);
        if (found == ANSWER_RAISED || (!found && !set_add_hashed(set, walk.item, walk.hash)))
            return false;
    }
    return true;
}

Value set_symmetric_difference(Value set, Value other) {
    OWNED Value result = set_from_iterable(result_type(set), other);
    return result != RAISED && set_symmetric_difference_update(result, set) ? value_move(&result) : RAISED;
}

/* Whether every item is in the set, or with `expected` false, none is. */
static Answer all_have_membership(Value iterable, Value set, Answer expected) {
    SCOPED_WALK(walk, iterable);
    while (walk_next(&walk)) {
        Answer found = set_contains_hashed(set, walk.item, walk.hash);
        if (found != expected)
            return found == ANSWER_RAISED ? ANSWER_RAISED : ANSWER_NO;
    }
    return walk.item == EXHAUSTED ? ANSWER_YES : ANSWER_RAISED;
}

Answer set_is_subset(Value set, Value other) {
    if (is_any_set(other))
        return set_length(set) > set_length(other) ? ANSWER_NO : all_have_membership(set, other, ANSWER_YES);
    OWNED Value shared = set_intersection(set, other);
    return shared == RAISED ? ANSWER_RAISED : set_length(shared) == set_length(set);
}

Answer set_is_superset(Value set, Value other) {
    return is_any_set(other) ? set_is_subset(other, set) : all_have_membership(other, set, ANSWER_YES);
}

Answer set_is_disjoint(Value set, Value other) {
    if (is_any_set(other) && set_length(other) > set_length(set))
        return all_have_membership(set, other, ANSWER_NO);
    return all_have_membership(other, set, ANSWER_NO);
}
