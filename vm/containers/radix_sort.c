/* Deals the entries into buckets by the top bits of their place between the lowest rank and the highest, and
 * then sorts each bucket in the same way, or by insertion if it is small. */
#include "vm/containers/radix_sort.h"

#include "vm/core/heap.h"

enum { MOST_BUCKET_BITS = 10, LONGEST_INSERTED = 24 };

static void insertion_sort(SortEntry *entries, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        SortEntry entry = entries[sorted];
        size_t at = sorted;
        for (; at && entry.rank < entries[at - 1].rank; at--)
            entries[at] = entries[at - 1];
        entries[at] = entry;
    }
}

static int bit_length(uint64_t number) {
    return 64 - __builtin_clzll(number);
}

/* Each level takes at least five bits off the spread of the ranks, which bounds the recursion. */
static void sort(SortEntry *entries, SortEntry *spare, size_t count) {
    uint64_t lowest = UINT64_MAX, highest = 0;
    for (size_t i = 0; i < count; i++) {
        lowest = MIN(lowest, entries[i].rank);
        highest = MAX(highest, entries[i].rank);
    }
    if (lowest == highest)
        return;
    int shift = MAX(bit_length(highest - lowest) - MIN(bit_length(count), MOST_BUCKET_BITS), 0);
    size_t bucket_count = ((highest - lowest) >> shift) + 1, ends[(1 << MOST_BUCKET_BITS) + 1];
    memset(ends, 0, (bucket_count + 1) * sizeof *ends);
    for (size_t i = 0; i < count; i++)
        ends[((entries[i].rank - lowest) >> shift) + 1]++;
    for (size_t bucket = 1; bucket < bucket_count; bucket++)
        ends[bucket] += ends[bucket - 1];
    for (size_t i = 0; i < count; i++)
        spare[ends[(entries[i].rank - lowest) >> shift]++] = entries[i];
    memcpy(entries, spare, count * sizeof *entries);
    for (size_t bucket = 0, start = 0; shift && bucket < bucket_count; start = ends[bucket++]) {
        if (ends[bucket] - start > LONGEST_INSERTED)
            sort(entries + start, spare, ends[bucket] - start);
        else
            insertion_sort(entries + start, ends[bucket] - start);
    }
}

void radix_sort(SortEntry *entries, size_t count) {
    if (count <= LONGEST_INSERTED) {
        insertion_sort(entries, count);
        return;
    }
    SortEntry *spare = heap_allocate(count * sizeof *spare);
    sort(entries, spare, count);
    heap_free(spare, count * sizeof *spare);
}
