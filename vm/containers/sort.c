/* list.sort: computes the keys, ranks them, and has merge_sort.c order them.
 *
 * When the keys are all small ints, all floats or all strs, or are tuples whose first items are, each gets a
 * 64-bit rank that agrees with its order. Most comparisons then touch no object. */
#include "vm/containers/merge_sort.h"
#include "vm/runtime.h"

#include <endian.h>
#include <math.h>

#define SIGN_BIT (UINT64_C(1) << 63)

typedef enum { RANKED_BY_NOTHING, RANKED_BY_INT, RANKED_BY_FLOAT, RANKED_BY_PREFIX } Ranking;

static uint64_t float_rank(double number) {
    uint64_t bits;
    number += 0.0; /* -0.0 equals 0.0 */
    memcpy(&bits, &number, sizeof bits);
    return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static uint64_t prefix_rank(Text text) {
    uint64_t bytes = 0;
    if (text.length >= sizeof bytes)
        memcpy(&bytes, text.bytes, sizeof bytes);
    else
        memcpy(&bytes, text.bytes, text.length);
    return be64toh(bytes);
}

static ALWAYS_INLINE Ranking rank_scalar(Value key, uint64_t *rank) {
    if (is_small_int(key)) {
        *rank = value_bits(key) ^ SIGN_BIT;
        return RANKED_BY_INT;
    }
    if (is_small_float(key) || (is_exact(key, &float_type) && !isnan(float_value(key)))) {
        *rank = float_rank(float_value(key));
        return RANKED_BY_FLOAT;
    }
    if (!is_exact(key, &str_type))
        return RANKED_BY_NOTHING;
    *rank = prefix_rank(str_text(key));
    return RANKED_BY_PREFIX;
}

static bool is_ordered_by_first_item(Value key) {
    return type_of(key)->slots.compare == tuple_type.slots.compare && is_tuple(key) && tuple_length(key);
}

/* Fills in the entries, and tells whether their ranks decide the order alone. */
static bool rank_keys(SortEntry *entries, Value *keys, size_t count) {
    bool in_tuples = is_ordered_by_first_item(keys[0]);
    Ranking common = RANKED_BY_NOTHING;
    for (size_t i = 0; i < count; i++) {
        Value key = !in_tuples ? keys[i] : is_ordered_by_first_item(keys[i]) ? tuple_items(keys[i])[0] : NONE;
        Ranking ranking = rank_scalar(key, &entries[i].rank);
        entries[i].key = &keys[i];
        if (ranking == RANKED_BY_NOTHING || (i && ranking != common)) {
            for (size_t j = 0; j < count; j++)
                entries[j] = (SortEntry){0, &keys[j]};
            return false;
        }
        common = ranking;
    }
    return !in_tuples && common != RANKED_BY_PREFIX;
}

/* `keys` may be `items`. Reversing before and after keeps equal items in their order. */
static bool sort_by_keys(Value *items, Value *keys, size_t count, bool reverse) {
    if (count < 2)
        return true;
    SortEntry *entries = heap_allocate(count * sizeof *entries);
    bool ranks_decide = rank_keys(entries, keys, count);
    if (reverse)
        merge_sort_reverse(entries, count);
    bool sorted = merge_sort(entries, count, ranks_decide);
    for (size_t i = 0; i < count; i++) /* the ranks are done with, so they hold the items in passing */
        entries[i].rank = value_bits(items[entries[i].key - keys]);
    for (size_t i = 0; i < count; i++)
        items[reverse ? count - 1 - i : i] = value_from_bits(entries[i].rank);
    heap_free(entries, count * sizeof *entries);
    return sorted;
}

static bool sort_by_function(Value *items, size_t count, Value function, bool reverse) {
    Value *keys = heap_allocate(count * sizeof(Value));
    size_t computed = 0;
    while (computed < count && (keys[computed] = call_value(function, ARGUMENTS(items[computed]))) != RAISED)
        computed++;
    bool sorted = computed == count && sort_by_keys(items, keys, count, reverse);
    for (size_t i = 0; i < computed; i++)
        release(keys[i]);
    heap_free(keys, count * sizeof(Value));
    return sorted;
}

/* The list looks empty meanwhile, so the program cannot move the items from under the sort. */
bool list_sort(Value self, Value key, bool reverse) {
    List *list = AS(List, self), held = *list;
    *list = (List){.object = list->object};
    bool sorted = key == NONE ? sort_by_keys(held.items, held.items, held.length, reverse)
                              : sort_by_function(held.items, held.length, key, reverse);
    List intruders = *list;
    *list = (List){list->object, held.length, held.items, held.capacity};
    if (!intruders.items)
        return sorted;
    release(list_from_values_taking(intruders.items, intruders.length));
    heap_free(intruders.items, intruders.capacity * sizeof(Value));
    return sorted && fail_with(&ValueError, "list modified during sort");
}
