/* product, permutations, combinations and combinations_with_replacement.
 *
 * Each keeps the positions in its pool of the items that it gave last, and differs from the others only in
 * how it moves on to the next positions in lexicographic order. */
#include "vm/itertools/itertools.h"

typedef enum { SELECTION_FRESH, SELECTION_RUNNING, SELECTION_FINISHED } Progress;

typedef struct {
    Object object;
    Value pool;      /* a tuple; for a product, a tuple of `width` of them */
    ptrdiff_t width; /* of a result */
    ptrdiff_t *positions;
    ptrdiff_t position_count; /* a permutation keeps the unused positions too, ascending, after the others */
    Progress progress;
} Selection;

typedef Selection Product, Permutations, Combinations, Multisets;

static Value selection_new_taking(Type *type, Value pool, ptrdiff_t width, ptrdiff_t position_count,
                                  bool are_distinct) {
    OWNED Value held = pool;
    if (pool == RAISED || !heap_admits(MAX(width, position_count), sizeof(ptrdiff_t)))
        return RAISED;
    Selection *self = object_new(type);
    *self = (Selection){self->object,   value_move(&held),
                        width,          heap_allocate(position_count * sizeof(ptrdiff_t)),
                        position_count, SELECTION_FRESH};
    for (ptrdiff_t i = 0; i < position_count; i++)
        self->positions[i] = are_distinct ? i : 0;
    return value_of(self);
}

static void selection_clear(Value value) {
    Selection *self = AS(Selection, value);
    heap_free(self->positions, self->position_count * sizeof(ptrdiff_t));
    self->position_count = 0;
    self->progress = SELECTION_FINISHED;
}

static ALWAYS_INLINE const Tuple *pool_at(const Selection *self, ptrdiff_t i, bool is_product) {
    return AS(Tuple, is_product ? tuple_items(self->pool)[i] : self->pool);
}

/* Whether the pools have an item for each of the first positions. */
static bool has_first(const Selection *self, bool is_product) {
    for (ptrdiff_t i = 0; i < self->width; i++)
        if (i >= self->position_count || self->positions[i] >= pool_at(self, i, is_product)->length)
            return false;
    return true;
}

static ALWAYS_INLINE Value selection_next(Value value, bool (*advance)(Selection *self), bool is_product) {
    Selection *self = AS(Selection, value);
    bool has_next = LIKELY(self->progress == SELECTION_RUNNING)
                        ? advance(self)
                        : self->progress == SELECTION_FRESH && has_first(self, is_product);
    self->progress = has_next ? SELECTION_RUNNING : SELECTION_FINISHED;
    if (!has_next || !self->width)
        return has_next ? tuple_new(0) : EXHAUSTED;
    Tuple *result = tuple_allocate(self->width);
    for (ptrdiff_t i = 0; i < result->length; i++)
        result->items[i] = retain(pool_at(self, i, is_product)->items[self->positions[i]]);
    return value_of(result);
}

METHOD(Selection, __reduce__) {
    Type *type = object_type_of(self);
    if (self->progress == SELECTION_FINISHED)
        return itertools_reduce_taking(&product_type, TUPLE_TAKING(tuple_new(0)), ABSENT);
    Value state = self->progress == SELECTION_RUNNING ? tuple_new(self->position_count) : ABSENT;
    for (ptrdiff_t i = 0; state && i < self->position_count; i++)
        tuple_items(state)[i] = small_int(self->positions[i]);
    Value arguments = type_is_subtype(type, &product_type) ? retain(self->pool)
                                                           : TUPLE_OF(self->pool, small_int(self->width));
    return itertools_reduce_taking(type, arguments, state);
}

/* Any positions inside their pools are safe to move on from, in whatever order they come. */
METHOD(Selection, __setstate__, POSITIONAL(VALUE, "state")) {
    bool is_product = has_type(value_of(self), &product_type);
    if (!itertools_check_state(args[0].value, self->position_count, self->position_count))
        return RAISED;
    self->progress = has_first(self, is_product) ? SELECTION_RUNNING : SELECTION_FINISHED;
    for (ptrdiff_t i = 0; i < self->position_count && self->progress == SELECTION_RUNNING; i++) {
        Value position = tuple_items(args[0].value)[i];
        if (!is_small_int(position))
            return raise_error(&TypeError, "an integer is required");
        self->positions[i] = MAX(0, MIN(small_int_value(position), pool_at(self, i, is_product)->length - 1));
    }
    return NONE;
}

METHOD(Selection, __sizeof__) {
    return small_int(object_block_size(&self->object) + self->position_count * sizeof(ptrdiff_t));
}

static const Member members[] = {
    NATIVE(Selection, __reduce__), NATIVE(Selection, __setstate__), NATIVE(Selection, __sizeof__), {0}};

static Value make_pools(const Value *iterables, ptrdiff_t count, ptrdiff_t width) {
    OWNED Value pools = tuple_new(width);
    for (ptrdiff_t i = 0; i < width; i++) {
        Value pool = i < count ? tuple_from_iterable(iterables[i]) : retain(tuple_items(pools)[i - count]);
        if (pool == RAISED)
            return RAISED;
        tuple_items(pools)[i] = pool;
    }
    return value_move(&pools);
}

CONSTRUCTOR(Product, "product", REST("iterables"), KEYWORD_OR(INDEX, "repeat", 1)) {
    ptrdiff_t count = (ptrdiff_t)args[0].rest.count, width;
    if (args[1].index < 0)
        return raise_error(&ValueError, "repeat argument cannot be negative");
    if (__builtin_mul_overflow(count, args[1].index, &width) ||
        width > PTRDIFF_MAX / (ptrdiff_t)sizeof(Value))
        return raise_error(&OverflowError, "repeat argument too large");
    if (!heap_admits(width, 2 * sizeof(Value)))
        return RAISED;
    return selection_new_taking(type, make_pools(args[0].rest.values, count, width), width, width, false);
}

static bool advance_product(Selection *self) {
    for (ptrdiff_t i = self->width; i--; self->positions[i] = 0)
        if (++self->positions[i] < pool_at(self, i, true)->length)
            return true;
    return false;
}

static Value product_next(Value self) {
    return selection_next(self, advance_product, true);
}

ITERTOOL(product, Product, pool, pool, .doc = "Gives every tuple of one item from each iterable.",
         .clear = selection_clear, .members = members);

static bool check_width(ptrdiff_t width) {
    return width >= 0 || fail_with(&ValueError, "r must be non-negative");
}

CONSTRUCTOR(Permutations, "permutations", NAMED(VALUE, "iterable"), NAMED_OR(VALUE, "r", NONE)) {
    OWNED Value pool = tuple_from_iterable(args[0].value);
    if (pool == RAISED)
        return RAISED;
    ptrdiff_t count = tuple_length(pool), width = count;
    if (args[1].value != NONE && !is_int(args[1].value))
        return raise_error(&TypeError, "Expected int as r");
    if ((args[1].value != NONE && !value_to_size(args[1].value, &OverflowError, &width)) ||
        !check_width(width))
        return RAISED;
    return selection_new_taking(type, value_move(&pool), width, count, true);
}

static void swap_positions(ptrdiff_t *left, ptrdiff_t *right) {
    ptrdiff_t position = *left;
    *left = *right;
    *right = position;
}

/* Going left, each position is raised to the next larger of those after it, or else joins them, in order. */
static bool advance_permutation(Selection *self) {
    ptrdiff_t *positions = self->positions, count = self->position_count;
    for (ptrdiff_t i = self->width; i--;) {
        if (positions[i] < positions[count - 1]) {
            ptrdiff_t low = i + 1;
            for (ptrdiff_t high = count - 1; low < high;) {
                ptrdiff_t middle = (low + high) / 2;
                if (positions[middle] > positions[i])
                    high = middle;
                else
                    low = middle + 1;
            }
            swap_positions(&positions[i], &positions[low]);
            return true;
        }
        for (ptrdiff_t j = i + 1; j < count; j++)
            swap_positions(&positions[j - 1], &positions[j]);
    }
    return false;
}

static Value permutations_next(Value self) {
    return selection_next(self, advance_permutation, false);
}

ITERTOOL(permutations, Permutations, pool, pool, .doc = "Gives every ordering of r of the items.",
         .clear = selection_clear, .members = members);

static Value combinations_new(Type *type, const Argument *args, bool are_distinct) {
    if (!check_width(args[1].index))
        return RAISED;
    return selection_new_taking(type, tuple_from_iterable(args[0].value), args[1].index, args[1].index,
                                are_distinct);
}

CONSTRUCTOR(Combinations, "combinations", NAMED(VALUE, "iterable"), NAMED(INDEX, "r")) {
    return combinations_new(type, args, true);
}

CONSTRUCTOR(Multisets, "combinations_with_replacement", NAMED(VALUE, "iterable"), NAMED(INDEX, "r")) {
    return combinations_new(type, args, false);
}

/* Raises the last position that has room, and packs the later ones behind it, `gap` apart. */
static ALWAYS_INLINE bool advance_ascending(Selection *self, ptrdiff_t gap) {
    ptrdiff_t highest = tuple_length(self->pool) - 1;
    for (ptrdiff_t i = self->width; i--; highest -= gap) {
        if (self->positions[i] < highest) {
            for (ptrdiff_t position = self->positions[i] + 1; i < self->width; position += gap)
                self->positions[i++] = position;
            return true;
        }
    }
    return false;
}

static bool advance_combination(Selection *self) {
    return advance_ascending(self, 1);
}

static bool advance_multiset(Selection *self) {
    return advance_ascending(self, 0);
}

static Value combinations_next(Value self) {
    return selection_next(self, advance_combination, false);
}

static Value combinations_with_replacement_next(Value self) {
    return selection_next(self, advance_multiset, false);
}

ITERTOOL(combinations, Combinations, pool, pool, .doc = "Gives every choice of r of the items.",
         .clear = selection_clear, .members = members);
ITERTOOL(combinations_with_replacement, Multisets, pool, pool,
         .doc = "Gives every choice of r items, of which any may repeat.", .clear = selection_clear,
         .members = members);
