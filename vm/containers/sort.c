/* list.sort: computes the keys, ranks them, and has the entries ordered.
 *
 * Where the keys are all small ints, all floats or all strs, or are tuples whose items are, a part of each is
 * turned into a 64-bit rank that agrees with its order. The ranks are sorted without touching any object, and
 * each group that ties is then ranked by its next part. Whatever has no rank is compared as Python does. */
#include "vm/containers/radix_sort.h"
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

enum { PREFIX_SIZE = 7 };

/* Some bytes of a text, and then how many of them there are, with one more if the text goes on. */
static ALWAYS_INLINE uint64_t prefix_rank(Text text, size_t offset) {
    size_t rest = text.length - offset;
    uint64_t rank = 0;
    if (rest > PREFIX_SIZE) {
        memcpy(&rank, text.bytes + offset, sizeof rank);
        return (be64toh(rank) & ~(uint64_t)UINT8_MAX) | (PREFIX_SIZE + 1);
    }
    for (size_t i = 0; i < rest; i++)
        rank |= (uint64_t)(uint8_t)text.bytes[offset + i] << 8 * (PREFIX_SIZE - i);
    return rank | rest;
}

/* A part of every key: which item of a tuple, and how far into that if it is a str. */
typedef struct {
    ptrdiff_t item; /* or WHOLE_KEY */
    size_t offset;
} Part;

enum { WHOLE_KEY = -1 };

static bool is_ordered_as_tuple(Value key) {
    return type_of(key)->slots.compare == tuple_type.slots.compare && is_tuple(key);
}

static ALWAYS_INLINE Ranking rank_part(Value key, Part part, uint64_t *rank) {
    if (part.item != WHOLE_KEY) {
        if (!is_ordered_as_tuple(key) || part.item >= tuple_length(key))
            return RANKED_BY_NOTHING;
        key = tuple_items(key)[part.item];
    }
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
    *rank = prefix_rank(str_text(key), part.offset);
    return RANKED_BY_PREFIX;
}

static Ranking rank_entries(SortEntry *entries, size_t count, Part part) {
    Ranking common = rank_part(*entries[0].key, part, &entries[0].rank);
    for (size_t i = 1; i < count && common != RANKED_BY_NOTHING; i++)
        if (rank_part(*entries[i].key, part, &entries[i].rank) != common)
            return RANKED_BY_NOTHING;
    return common;
}

/* Merging is the quicker way where there are only a few runs. */
static void sort_by_rank(SortEntry *entries, size_t count) {
    enum { FEW_RUNS = 8, FEW_ENTRIES = 64 };
    size_t descents = 0;
    for (size_t i = 1; i < count; i++)
        descents += entries[i].rank < entries[i - 1].rank;
    if (!descents)
        return;
    if (count > FEW_ENTRIES && MIN(descents, count - descents) < FEW_RUNS)
        merge_sort(entries, count, true);
    else
        radix_sort(entries, count);
}

/* The keys agree in all before this part. */
static bool sort_from_part(SortEntry *entries, size_t count, Part part, int parts_left) {
    Ranking ranking = parts_left ? rank_entries(entries, count, part) : RANKED_BY_NOTHING;
    if (ranking == RANKED_BY_NOTHING)
        return merge_sort(entries, count, false);
    sort_by_rank(entries, count);
    if (part.item == WHOLE_KEY && ranking != RANKED_BY_PREFIX)
        return true;
    for (size_t start = 0, end = 1; start < count; start = end++) {
        while (end < count && entries[end].rank == entries[start].rank)
            end++;
        bool text_goes_on = ranking == RANKED_BY_PREFIX && (uint8_t)entries[start].rank > PREFIX_SIZE;
        Part next = text_goes_on ? (Part){part.item, part.offset + PREFIX_SIZE} : (Part){part.item + 1, 0};
        if (end - start > 1 && (text_goes_on || part.item != WHOLE_KEY) &&
            !sort_from_part(entries + start, end - start, next, parts_left - 1))
            return false;
    }
    return true;
}

static bool are_ascending_numbers(const Value *keys, size_t count) {
    uint64_t previous, rank;
    Ranking ranking = rank_part(keys[0], (Part){WHOLE_KEY, 0}, &previous);
    if (ranking != RANKED_BY_INT && ranking != RANKED_BY_FLOAT)
        return false;
    for (size_t i = 1; i < count; i++, previous = rank)
        if (rank_part(keys[i], (Part){WHOLE_KEY, 0}, &rank) != ranking || rank < previous)
            return false;
    return true;
}

/* `keys` may be `items`. Reversing before and after keeps equal items in their order. */
static bool sort_by_keys(Value *items, Value *keys, size_t count, bool reverse) {
    enum { MOST_RANKED_PARTS = 16 };
    if (count < 2 || (!reverse && are_ascending_numbers(keys, count)))
        return true;
    SortEntry *entries = heap_allocate(count * sizeof *entries);
    for (size_t i = 0; i < count; i++)
        entries[i].key = &keys[reverse ? count - 1 - i : i];
    Part first = {is_ordered_as_tuple(keys[0]) ? 0 : WHOLE_KEY, 0};
    bool sorted = sort_from_part(entries, count, first, MOST_RANKED_PARTS);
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
bool list_sort(Value list, Value key, bool reverse) {
    List *self = AS(List, list), held = *self;
    *self = (List){.object = self->object};
    bool sorted = key == NONE ? sort_by_keys(held.items, held.items, held.length, reverse)
                              : sort_by_function(held.items, held.length, key, reverse);
    List intruders = *self;
    *self = (List){self->object, held.length, held.items, held.capacity};
    if (!intruders.items)
        return sorted;
    release(list_from_values_taking(intruders.items, intruders.length));
    heap_free(intruders.items, intruders.capacity * sizeof(Value));
    return sorted && fail_with(&ValueError, "list modified during sort");
}
