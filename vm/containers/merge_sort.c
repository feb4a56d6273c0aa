/* A natural merge sort, after Tim Peters, with Munro and Wild's "powersort" order of merges.
 *
 * It finds the runs that are in order, lengthens the short ones by binary insertion and merges neighbours,
 * galloping where one run keeps winning. Programs can watch their own comparisons, and an order with NaNs in
 * it has no one right answer, so the thresholds are CPython's. No comparison can make it leave its bounds. */
#include "vm/containers/merge_sort.h"

#include "vm/containers/key.h"
#include "vm/core/heap.h"

enum { LONGEST_INSERTED_RUN = 64, GALLOP_THRESHOLD = 7, MAX_PENDING_RUNS = 65 };

typedef struct {
    bool by_rank;
    bool failed; /* from then on no key is less than another */
    ptrdiff_t wins_to_gallop;
    SortEntry *spare; /* room for half of the entries, once there is a merge */
} Sorter;

static NEVER_INLINE bool key_precedes(Sorter *sorter, Value left, Value right) {
    Answer less = sorter->failed ? ANSWER_RAISED : key_less(left, right);
    sorter->failed = less == ANSWER_RAISED;
    return less == ANSWER_YES;
}

static ALWAYS_INLINE bool precedes(Sorter *sorter, const SortEntry *left, const SortEntry *right) {
    return sorter->by_rank ? left->rank < right->rank : key_precedes(sorter, *left->key, *right->key);
}

static void reverse(SortEntry *entries, size_t count) {
    for (size_t low = 0; low < count / 2; low++) {
        SortEntry entry = entries[low];
        entries[low] = entries[count - 1 - low];
        entries[count - 1 - low] = entry;
    }
}

static size_t extend_ascending(Sorter *sorter, const SortEntry *entries, size_t length, size_t count) {
    while (length < count && !precedes(sorter, &entries[length], &entries[length - 1]))
        length++;
    return length;
}

/* Each group of equal entries is reversed first, so that reversing the whole run puts it back in order. */
static size_t turn_descending(Sorter *sorter, SortEntry *entries, size_t length, size_t count) {
    size_t group = length - 1;
    for (; length < count; length++) {
        if (precedes(sorter, &entries[length], &entries[length - 1])) {
            reverse(entries + group, length - group);
            group = length;
        } else if (precedes(sorter, &entries[length - 1], &entries[length])) {
            break;
        }
    }
    reverse(entries + group, length - group);
    reverse(entries, length);
    return length;
}

/* The length of the run at the start, which is left ascending. */
static size_t take_run(Sorter *sorter, SortEntry *entries, size_t count) {
    size_t length = extend_ascending(sorter, entries, 1, count);
    if (length == count || (length > 1 && precedes(sorter, &entries[0], &entries[length - 1])))
        return length;
    reverse(entries, length); /* these are all equal, and begin a descent */
    return extend_ascending(sorter, entries, turn_descending(sorter, entries, length + 1, count), count);
}

static void insert_rest(Sorter *sorter, SortEntry *entries, size_t sorted, size_t count) {
    for (; sorted < count; sorted++) {
        SortEntry entry = entries[sorted];
        size_t low = 0;
        for (size_t high = sorted; low < high;) {
            size_t middle = (low + high) / 2;
            bool before = precedes(sorter, &entry, &entries[middle]);
            high = before ? middle : high;
            low = before ? low : middle + 1;
        }
        memmove(entries + low + 1, entries + low, (sorted - low) * sizeof entry);
        entries[low] = entry;
    }
}

/* What a merge has still to take from a run, going up or down by `step`. */
typedef struct {
    SortEntry *next;
    ptrdiff_t count;
} Cursor;

/* Whether a merge in this direction takes `right`, from the right run, before `left`. */
static ALWAYS_INLINE bool right_wins(Sorter *sorter, const SortEntry *left, const SortEntry *right,
                                     ptrdiff_t step) {
    return precedes(sorter, right, left) == (step > 0);
}

static ALWAYS_INLINE bool beats(Sorter *sorter, const SortEntry *entry, bool is_right, const SortEntry *rival,
                                ptrdiff_t step) {
    return is_right ? right_wins(sorter, rival, entry, step) : !right_wins(sorter, entry, rival, step);
}

/* How many entries of a run go before `rival` from the other: doubles the reach, then bisects. */
static ALWAYS_INLINE ptrdiff_t gallop(Sorter *sorter, Cursor run, bool is_right, const SortEntry *rival,
                                      ptrdiff_t step) {
    ptrdiff_t low = 0, high = 0;
    for (; high < run.count && beats(sorter, run.next + high * step, is_right, rival, step);
         high = 2 * high + 1)
        low = high + 1;
    for (high = MIN(high, run.count); low < high;) {
        ptrdiff_t middle = (low + high - (step < 0)) / 2;
        if (beats(sorter, run.next + middle * step, is_right, rival, step))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ALWAYS_INLINE void take(SortEntry **out, Cursor *run, ptrdiff_t count, ptrdiff_t step) {
    ptrdiff_t lowest = step > 0 ? 0 : 1 - count;
    memmove(*out + lowest, run->next + lowest, count * sizeof(SortEntry));
    *out += count * step;
    run->next += count * step;
    run->count -= count;
}

/* The run that was moved aside keeps its last entry, which is known to end the merge. */
static ALWAYS_INLINE bool can_go_on(Cursor left, Cursor right, ptrdiff_t step) {
    return left.count > (step > 0) && right.count > (step < 0);
}

/* Takes one entry at a time, without a branch on the winner, until one run has won often enough. */
static ALWAYS_INLINE void merge_singly(Sorter *sorter, SortEntry **out, Cursor *left, Cursor *right,
                                       ptrdiff_t step) {
    ptrdiff_t wins = 0, enough = sorter->wins_to_gallop, last_winner = 0;
    while (wins < enough && can_go_on(*left, *right, step)) {
        ptrdiff_t winner = right_wins(sorter, left->next, right->next, step);
        **out = *(winner ? right->next : left->next);
        *out += step;
        *right = (Cursor){right->next + winner * step, right->count - winner};
        *left = (Cursor){left->next + (1 - winner) * step, left->count - (1 - winner)};
        wins = (wins & -(winner == last_winner)) + 1;
        last_winner = winner;
    }
}

/* Takes stretches from each run in turn for as long as that pays. */
static ALWAYS_INLINE void merge_galloping(Sorter *sorter, SortEntry **out, Cursor *left, Cursor *right,
                                          ptrdiff_t step) {
    sorter->wins_to_gallop++;
    for (ptrdiff_t longest = GALLOP_THRESHOLD; longest >= GALLOP_THRESHOLD;) {
        sorter->wins_to_gallop -= sorter->wins_to_gallop > 1;
        ptrdiff_t from_left = gallop(sorter, *left, false, right->next, step);
        take(out, left, from_left, step);
        if (!can_go_on(*left, *right, step))
            return;
        take(out, right, 1, step);
        if (!can_go_on(*left, *right, step))
            return;
        ptrdiff_t from_right = gallop(sorter, *right, true, left->next, step);
        take(out, right, from_right, step);
        if (!can_go_on(*left, *right, step))
            return;
        take(out, left, 1, step);
        if (!can_go_on(*left, *right, step))
            return;
        longest = MAX(from_left, from_right);
    }
    sorter->wins_to_gallop++;
}

/* Going up, the left run is in the spare room; going down, the right one is. */
static ALWAYS_INLINE void merge_toward(Sorter *sorter, SortEntry *out, Cursor left, Cursor right,
                                       ptrdiff_t step) {
    Cursor *in_place = step > 0 ? &right : &left, *moved = step > 0 ? &left : &right;
    take(&out, in_place, 1, step);
    while (can_go_on(left, right, step)) {
        merge_singly(sorter, &out, &left, &right, step);
        if (can_go_on(left, right, step))
            merge_galloping(sorter, &out, &left, &right, step);
    }
    take(&out, in_place, in_place->count, step);
    take(&out, moved, moved->count, step);
}

/* Merges the runs on either side of `middle`, leaving alone what is in place at both ends. */
static void merge(Sorter *sorter, SortEntry *start, SortEntry *middle, SortEntry *end) {
    start += gallop(sorter, (Cursor){start, middle - start}, false, middle, 1);
    if (start == middle)
        return;
    end -= gallop(sorter, (Cursor){end - 1, end - middle}, true, middle - 1, -1);
    ptrdiff_t left = middle - start, right = end - middle;
    if (!right)
        return;
    memcpy(sorter->spare, left <= right ? start : middle, MIN(left, right) * sizeof(SortEntry));
    if (left <= right)
        merge_toward(sorter, start, (Cursor){sorter->spare, left}, (Cursor){middle, right}, 1);
    else
        merge_toward(sorter, end - 1, (Cursor){middle - 1, left}, (Cursor){sorter->spare + right - 1, right},
                     -1);
}

/* How many times the array must be halved to part the midpoints of two neighbouring runs. */
static int boundary_power(size_t start, size_t middle, size_t end, size_t count) {
    uint64_t first = ((unsigned __int128)(start + middle) << 63) / count;
    uint64_t second = ((unsigned __int128)(middle + end) << 63) / count;
    return __builtin_clzll(first ^ second);
}

/* A length that divides the array into a power of two of runs, or slightly fewer. */
static size_t shortest_run(size_t count) {
    int halvings = 0;
    while (count >> halvings >= LONGEST_INSERTED_RUN)
        halvings++;
    return ((count - 1) >> halvings) + 1;
}

static size_t next_run(Sorter *sorter, SortEntry *entries, size_t count, size_t shortest) {
    size_t length = take_run(sorter, entries, count), wanted = MIN(shortest, count);
    insert_rest(sorter, entries, length, wanted);
    return MAX(length, wanted);
}

static void merge_runs(Sorter *sorter, SortEntry *entries, size_t count, size_t first_length) {
    size_t starts[MAX_PENDING_RUNS] = {0}, top = 0, shortest = shortest_run(count);
    int powers[MAX_PENDING_RUNS]; /* of the boundary at each start */
    for (size_t start = first_length, end; start < count && !sorter->failed; start = end) {
        end = start + next_run(sorter, entries + start, count - start, shortest);
        int power = boundary_power(starts[top], start, end, count);
        for (; top && powers[top] > power; top--)
            merge(sorter, entries + starts[top - 1], entries + starts[top], entries + start);
        starts[++top] = start;
        powers[top] = power;
    }
    for (; top && !sorter->failed; top--) {
        if (top > 1 && starts[top - 1] - starts[top - 2] < count - starts[top]) {
            merge(sorter, entries + starts[top - 2], entries + starts[top - 1], entries + starts[top]);
            starts[top - 1] = starts[top];
        } else {
            merge(sorter, entries + starts[top - 1], entries + starts[top], entries + count);
        }
    }
}

bool merge_sort(SortEntry *entries, size_t count, bool by_rank) {
    Sorter sorter = {.by_rank = by_rank, .wins_to_gallop = GALLOP_THRESHOLD};
    size_t first_length = count ? next_run(&sorter, entries, count, shortest_run(count)) : 0;
    if (first_length < count) {
        size_t spare_size = count / 2 * sizeof(SortEntry);
        sorter.spare = heap_allocate(spare_size);
        merge_runs(&sorter, entries, count, first_length);
        heap_free(sorter.spare, spare_size);
    }
    return !sorter.failed;
}
