/* Hashing and equality without a call, for the kinds of value that containers mostly hold. */
#pragma once

#include "common/number.h"
#include "vm/containers/tuple.h"
#include "vm/core/protocol.h"
#include "vm/text/str.h"

static ALWAYS_INLINE Hash key_hash(Value key) {
    if (is_small_int(key))
        return number_hash_int(small_int_value(key));
    if (is_exact(key, &str_type))
        return str_hash(key);
    return is_exact(key, &tuple_type) ? tuple_hash(key) : value_hash(key);
}

typedef enum { KEYS_DIFFER, KEYS_MATCH, KEYS_UNDECIDED } KeyMatch;

static ALWAYS_INLINE KeyMatch key_match_scalars(Value left, Value right) {
    if (left == right)
        return KEYS_MATCH;
    if (are_small_ints(left, right))
        return KEYS_DIFFER;
    if (is_exact(left, &str_type) && is_exact(right, &str_type)) {
        const Str *first = AS(Str, left), *second = AS(Str, right);
        return first->size == second->size && first->bytes[0] == second->bytes[0] &&
               text_equal(str_text(left), str_text(right));
    }
    return KEYS_UNDECIDED;
}

/* Decides equality where that runs no Python code: for ints, strs and flat tuples of them. */
static ALWAYS_INLINE KeyMatch key_match(Value left, Value right) {
    KeyMatch match = key_match_scalars(left, right);
    if (match != KEYS_UNDECIDED || !is_exact(left, &tuple_type) || !is_exact(right, &tuple_type) ||
        tuple_length(left) != tuple_length(right))
        return match;
    match = KEYS_MATCH;
    for (ptrdiff_t i = 0; match == KEYS_MATCH && i < tuple_length(left); i++)
        match = key_match_scalars(tuple_items(left)[i], tuple_items(right)[i]);
    return match;
}

/* compare_truth for values that are borrowed from a container, which the comparison may change. */
Answer key_compare_held(Value left, Value right, Relation relation);

static ALWAYS_INLINE Answer key_equal(Value left, Value right) {
    KeyMatch match = key_match(left, right);
    return LIKELY(match != KEYS_UNDECIDED) ? (Answer)match : key_compare_held(left, right, RELATION_EQ);
}

/* `left < right`, as sorting and heaps ask it. The values may be borrowed from a container. */
Answer key_less_in_general(Value left, Value right);

static ALWAYS_INLINE Answer key_less(Value left, Value right) {
    if (are_small_ints(left, right))
        return (int64_t)value_bits(left) < (int64_t)value_bits(right);
    return key_less_in_general(left, right);
}
