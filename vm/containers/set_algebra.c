/* Which operand is walked and which is copied shows in the order of the result, so that is as in CPython. */
#include "vm/containers/set_algebra.h"

#include "vm/containers/key_reader.h"
#include "vm/runtime.h"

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
    KEY_READER(reader, swapped ? set : other);
    while (key_reader_next(&reader)) {
        Answer found = set_contains_hashed(probed, reader.item, reader.hash);
        if (found == ANSWER_RAISED || (found && !set_add_hashed(result, reader.item, reader.hash)))
            return RAISED;
        if (found && set_length(result) >= set_length(probed))
            break;
    }
    return reader.item == RAISED ? RAISED : value_move(&result);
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
    KEY_READER(reader, unwanted);
    while (key_reader_next(&reader))
        if (set_discard_hashed(set, reader.item, reader.hash) == ANSWER_RAISED)
            return false;
    set_compact(set);
    return reader.item == EXHAUSTED;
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
    KEY_READER(reader, set);
    while (key_reader_next(&reader)) {
        Answer found = holds(other, reader.item, reader.hash);
        if (found == ANSWER_RAISED || (!found && !set_add_hashed(result, reader.item, reader.hash)))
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
    KEY_READER(reader, distinct);
    while (key_reader_next(&reader)) {
        Answer found = set_discard_hashed(set, reader.item, reader.hash);
        if (found == ANSWER_RAISED || (!found && !set_add_hashed(set, reader.item, reader.hash)))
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
    KEY_READER(reader, iterable);
    while (key_reader_next(&reader)) {
        Answer found = set_contains_hashed(set, reader.item, reader.hash);
        if (found != expected)
            return found == ANSWER_RAISED ? ANSWER_RAISED : ANSWER_NO;
    }
    return reader.item == EXHAUSTED ? ANSWER_YES : ANSWER_RAISED;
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
