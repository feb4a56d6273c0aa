/* The _heapq module: binary heaps in lists. Items move by swaps, so the list is whole at every comparison. */
#include "vm/containers/key.h"
#include "vm/load/module.h"
#include "vm/runtime.h"

typedef enum { LEAST_FIRST, GREATEST_FIRST } Order;

static ALWAYS_INLINE Answer comes_before(const List *heap, ptrdiff_t first, ptrdiff_t second, Order order) {
    ptrdiff_t length = heap->length;
    Answer before = order == LEAST_FIRST ? key_less(heap->items[first], heap->items[second])
                                         : key_less(heap->items[second], heap->items[first]);
    if (LIKELY(heap->length == length) || before == ANSWER_RAISED)
        return before;
    raise_error(&RuntimeError, "list changed size during iteration");
    return ANSWER_RAISED;
}

static ALWAYS_INLINE void swap(List *heap, ptrdiff_t first, ptrdiff_t second) {
    Value item = heap->items[first];
    heap->items[first] = heap->items[second];
    heap->items[second] = item;
}

static ALWAYS_INLINE bool rise(List *heap, ptrdiff_t position, ptrdiff_t root, Order order) {
    for (ptrdiff_t parent; position > root; position = parent) {
        parent = (position - 1) / 2;
        Answer before = comes_before(heap, position, parent, order);
        if (before != ANSWER_YES)
            return before == ANSWER_NO;
        swap(heap, position, parent);
    }
    return true;
}

/* Floyd's way: down to a leaf at one comparison a level, and then back up the few steps that are needed. */
static bool sink(List *heap, ptrdiff_t root, Order order) {
    ptrdiff_t position = root;
    for (ptrdiff_t child; (child = 2 * position + 1) < heap->length; position = child) {
        Answer is_left = child + 1 < heap->length ? comes_before(heap, child, child + 1, order) : ANSWER_YES;
        if (is_left == ANSWER_RAISED)
            return false;
        child += 1 - is_left;
        swap(heap, position, child);
    }
    return rise(heap, position, root, order);
}

static bool check_list(const char *function, const char *argument, Value heap) {
    return is_list(heap) || fail_with(&TypeError, "%s() %s must be list, not %s", function, argument,
                                      heap == NONE ? "None" : type_of(heap)->name);
}

static Value replace_top(Value list, Value item, Order order) {
    List *heap = AS(List, list);
    if (!heap->length)
        return raise_error(&IndexError, "index out of range");
    OWNED Value top = heap->items[0];
    heap->items[0] = retain(item);
    return sink(heap, 0, order) ? value_move(&top) : RAISED;
}

static Value pop_top(Value list, Order order) {
    ptrdiff_t length = AS(List, list)->length;
    OWNED Value last = length ? list_take(list, length - 1) : ABSENT;
    return length == 1 ? value_move(&last) : replace_top(list, last, order);
}

static Value heapify(Value list, Order order) {
    for (ptrdiff_t root = AS(List, list)->length / 2; root--;)
        if (!sink(AS(List, list), root, order))
            return RAISED;
    return NONE;
}

FUNCTION(Heapq, heappush, POSITIONAL(VALUE, "heap"), POSITIONAL(VALUE, "item")) {
    if (!check_list("heappush", "argument 1", args[0].value))
        return RAISED;
    List *heap = AS(List, args[0].value);
    list_append(args[0].value, args[1].value);
    return none_or_raised(rise(heap, heap->length - 1, 0, LEAST_FIRST));
}

FUNCTION(Heapq, heappushpop, POSITIONAL(VALUE, "heap"), POSITIONAL(VALUE, "item")) {
    if (!check_list("heappushpop", "argument 1", args[0].value))
        return RAISED;
    const List *heap = AS(List, args[0].value);
    Answer stays = heap->length ? key_less(heap->items[0], args[1].value) : ANSWER_NO;
    if (stays == ANSWER_RAISED)
        return RAISED;
    return stays ? replace_top(args[0].value, args[1].value, LEAST_FIRST) : retain(args[1].value);
}

/* The functions that there are for both orders. */
#define HEAP_FUNCTIONS(pop_name, replace_name, heapify_name, order)                                          \
    FUNCTION(Heapq, pop_name, POSITIONAL(VALUE, "heap")) {                                                   \
        return check_list(#pop_name, "argument", args[0].value) ? pop_top(args[0].value, order) : RAISED;    \
    }                                                                                                        \
    FUNCTION(Heapq, replace_name, POSITIONAL(VALUE, "heap"), POSITIONAL(VALUE, "item")) {                    \
        return check_list(#replace_name, "argument 1", args[0].value)                                        \
                   ? replace_top(args[0].value, args[1].value, order)                                        \
                   : RAISED;                                                                                 \
    }                                                                                                        \
    FUNCTION(Heapq, heapify_name, POSITIONAL(VALUE, "heap")) {                                               \
        return check_list(#heapify_name, "argument", args[0].value) ? heapify(args[0].value, order)          \
                                                                    : RAISED;                                \
    }

HEAP_FUNCTIONS(heappop, heapreplace, heapify, LEAST_FIRST)
HEAP_FUNCTIONS(_heappop_max, _heapreplace_max, _heapify_max, GREATEST_FIRST)

static const Member members[] = {
    NATIVE(Heapq, heappush),         NATIVE(Heapq, heappushpop),  NATIVE(Heapq, heappop),
    NATIVE(Heapq, heapreplace),      NATIVE(Heapq, heapify),      NATIVE(Heapq, _heappop_max),
    NATIVE(Heapq, _heapreplace_max), NATIVE(Heapq, _heapify_max), {0},
};

NATIVE_MODULE(_heapq, members, NULL);
