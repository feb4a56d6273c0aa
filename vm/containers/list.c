/* list. sequence.c has what it shares with tuple, and sort.c sorts it.
 *
 * Releasing an item can run Python code, so items are released only once the list is whole again. */
#include "vm/containers/sequence.h"
#include "vm/runtime.h"

enum { DOUBLING_LIMIT = 64 };

/* The caller sets the items before any Python code runs. */
static ALWAYS_INLINE List *list_allocate(size_t length) {
    List *list = object_allocate(&list_type.shape, sizeof *list, true);
    list->length = list->capacity = length;
    list->items = heap_allocate(length * sizeof(Value));
    return list;
}

Value list_new(void) {
    return value_of(list_allocate(0));
}

Value list_from_values(const Value *values, size_t count) {
    List *list = list_allocate(count);
    sequence_copy(list->items, values, count);
    return value_of(list);
}

Value list_from_values_taking(const Value *values, size_t count) {
    List *list = list_allocate(count);
    for (size_t i = 0; i < count; i++)
        list->items[i] = values[i];
    return value_of(list);
}

static void set_capacity(List *list, size_t capacity) {
    list->items = list->capacity
                      ? heap_resize(list->items, list->capacity * sizeof(Value), capacity * sizeof(Value))
                      : heap_allocate(capacity * sizeof(Value));
    list->capacity = capacity;
}

/* Short lists double. Long ones grow by an eighth, since their memory counts and realloc seldom copies. */
void list_grow(List *list, size_t extra) {
    size_t capacity = list->capacity, needed = list->length + extra;
    if (needed <= capacity)
        return;
    size_t step = capacity < DOUBLING_LIMIT ? MAX(capacity, 4) : MAX(capacity / 8, DOUBLING_LIMIT);
    set_capacity(list, MAX(needed, capacity + step));
}

static ALWAYS_INLINE void shrink_if_sparse(List *list) {
    if (UNLIKELY(list->capacity > DOUBLING_LIMIT && list->length < list->capacity / 4))
        set_capacity(list, list->length * 2 + 4);
}

void list_clear(Value list) {
    List *list_value = AS(List, list), old = *list_value;
    *list_value = (List){.object = old.object};
    while (old.length)
        release(old.items[--old.length]);
    heap_free(old.items, old.capacity * sizeof(Value));
}

/* Moves the items from `from` on so that they start at `to`, without retaining or releasing any. */
static ALWAYS_INLINE void shift_tail(List *list, ptrdiff_t from, ptrdiff_t to) {
    if (to > from)
        list_grow(list, to - from);
    if (from < list->length && from != to)
        memmove(list->items + to, list->items + from, (list->length - from) * sizeof(Value));
    list->length += to - from;
    if (to < from)
        shrink_if_sparse(list);
}

void list_insert(Value list, ptrdiff_t at, Value item) {
    shift_tail(AS(List, list), at, at + 1);
    AS(List, list)->items[at] = retain(item);
}

Value list_take(Value list, ptrdiff_t at) {
    Value item = AS(List, list)->items[at];
    shift_tail(AS(List, list), at + 1, at);
    return item;
}

void list_reverse(Value list) {
    List *list_value = AS(List, list);
    for (ptrdiff_t low = 0, high = list_value->length - 1; low < high; low++, high--) {
        Value item = list_value->items[low];
        list_value->items[low] = list_value->items[high];
        list_value->items[high] = item;
    }
}

static bool reserve_as_hinted(List *list, Value iterable) {
    ptrdiff_t hint = value_length_hint(iterable, 0);
    if (hint < 0)
        return false;
    if (hint > PTRDIFF_MAX - list->length) /* it cannot be true */
        return true;
    if (!heap_admits(hint, sizeof(Value)))
        return false;
    list_grow(list, hint);
    return true;
}

bool list_extend(Value list, Value iterable) {
    List *self = AS(List, list);
    if (is_exact_sequence(iterable) || iterable == list) {
        ptrdiff_t count = sequence_length(iterable);
        list_grow(self, count);
        if (count)
            sequence_copy(self->items + self->length, sequence_items(iterable), count);
        self->length += count;
        return true;
    }
    OWNED Value iterator = iter_open(iterable);
    if (iterator == RAISED || !reserve_as_hinted(self, iterable))
        return false;
    Value item;
    while (is_item(item = UNLIKELY(vm.pending) && !pending_work_run() ? RAISED : iter_next(iterator)))
        list_append_taking(list, item);
    shrink_if_sparse(self);
    return item == EXHAUSTED;
}

Value list_from_iterable(Value iterable) {
    if (is_exact_sequence(iterable))
        return list_from_values(sequence_items(iterable), sequence_length(iterable));
    OWNED Value list = list_new();
    return list_extend(list, iterable) ? value_move(&list) : RAISED;
}

static Value list_construct(Value type, const Arguments *call MAYBE_UNUSED) {
    return AS(Type, type) == &list_type ? list_new() : value_of(object_new(AS(Type, type)));
}

INITIALIZER(List, "list", POSITIONAL_OR(VALUE, "iterable", ABSENT)) {
    if (self->items)
        list_clear(value_of(self));
    return none_or_raised(!args[0].value || list_extend(value_of(self), args[0].value));
}

static Value list_repr(Value self) {
    return sequence_repr(self, '[', ']');
}

static Value list_iter(Value self) {
    return sequence_iterator_new(&list_iterator_type, self, 0);
}

static Value get_slice(const List *list, Value slice) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return RAISED;
    slice_clip(&range, list->length);
    List *result = list_allocate(range.count);
    sequence_copy_slice(result->items, list->items, &range);
    return value_of(result);
}

static Value list_get_item(Value self, Value key) {
    const List *list = AS(List, self);
    if (is_exact(key, &slice_type))
        return get_slice(list, key);
    ptrdiff_t index;
    if (!sequence_read_index(key, "list", &index))
        return RAISED;
    if (!index_resolve(&index, list->length))
        return raise_error(&IndexError, "list index out of range");
    return retain(list->items[index]);
}

/* Closes the gaps that the slice's items leave. Its step is not 1. */
static void remove_spaced(List *list, SliceRange range) {
    if (range.count == 0)
        return;
    if (range.step < 0) {
        range.start += (range.count - 1) * range.step;
        range.step = -range.step;
    }
    for (ptrdiff_t i = 0; i < range.count; i++) {
        ptrdiff_t removed = range.start + i * range.step;
        ptrdiff_t kept = i + 1 < range.count ? range.step - 1 : list->length - removed - 1;
        memmove(list->items + removed - i, list->items + removed + 1, kept * sizeof(Value));
    }
    list->length -= range.count;
    shrink_if_sparse(list);
}

/* `source` is another list or a tuple, or ABSENT to delete. */
static void replace_slice(List *list, SliceRange range, Value source) {
    ptrdiff_t count = source ? sequence_length(source) : 0;
    Value *removed = heap_allocate(range.count * sizeof(Value));
    for (ptrdiff_t i = 0; i < range.count; i++)
        removed[i] = list->items[range.start + i * range.step];
    if (range.step == 1)
        shift_tail(list, range.start + range.count, range.start + count);
    else if (!source && range.count)
        remove_spaced(list, range);
    const Value *items = source ? sequence_items(source) : NULL;
    for (ptrdiff_t i = 0; i < count; i++)
        list->items[range.start + i * range.step] = retain(items[i]);
    for (ptrdiff_t i = range.count; i--;)
        release(removed[i]);
    heap_free(removed, range.count * sizeof(Value));
}

static Value slice_source(List *list, Value value) {
    if (value == value_of(list))
        return list_from_values(list->items, list->length);
    if (is_exact_sequence(value))
        return retain(value);
    OWNED Value iterator = iter_open(value);
    if (iterator != RAISED)
        return list_from_iterable(iterator);
    return error_catch(&TypeError) ? raise_error(&TypeError, "must assign iterable to extended slice")
                                   : RAISED;
}

static bool set_slice(List *list, Value slice, Value value) {
    SliceRange range;
    if (!slice_unpack(slice, &range))
        return false;
    OWNED Value source = value ? slice_source(list, value) : ABSENT;
    if (source == RAISED)
        return false;
    slice_clip(&range, list->length);
    if (source && range.step != 1 && sequence_length(source) != range.count)
        return fail_with(&ValueError, "attempt to assign sequence of size %zd to extended slice of size %zd",
                         sequence_length(source), range.count);
    replace_slice(list, range, source);
    return true;
}

static bool list_set_item(Value self, Value key, Value value) {
    List *list = AS(List, self);
    if (is_exact(key, &slice_type))
        return set_slice(list, key, value);
    ptrdiff_t index;
    if (!sequence_read_index(key, "list", &index))
        return false;
    if (!index_resolve(&index, list->length))
        return fail_with(&IndexError, "list assignment index out of range");
    if (value)
        replace_taking(&list->items[index], retain(value));
    else
        release(list_take(self, index));
    return true;
}

static Value list_concat(Value self, Value other) {
    if (!is_list(other))
        return raise_error(&TypeError, "can only concatenate list (not \"%T\") to list", other);
    const List *left = AS(List, self), *right = AS(List, other);
    List *result = list_allocate(left->length + right->length);
    sequence_copy(result->items, left->items, left->length);
    if (right->length)
        sequence_copy(result->items + left->length, right->items, right->length);
    return value_of(result);
}

static Value list_concat_in_place(Value self, Value other) {
    return list_extend(self, other) ? retain(self) : RAISED;
}

static Value list_repeat(Value self, ptrdiff_t times) {
    const List *list = AS(List, self);
    if (!sequence_admits_repeat(self, times))
        return RAISED;
    times = MAX(times, 0);
    List *result = list_allocate(list->length * times);
    sequence_copy_repeated(result->items, list->items, list->length, times);
    return value_of(result);
}

static Value list_repeat_in_place(Value self, ptrdiff_t times) {
    List *list = AS(List, self);
    if (!sequence_admits_repeat(self, times))
        return RAISED;
    if (times <= 0 || !list->length) {
        list_clear(self);
    } else {
        list_grow(list, list->length * (times - 1));
        sequence_copy_repeated(list->items + list->length, list->items, list->length, times - 1);
        list->length *= times;
    }
    return retain(self);
}

VALUE_METHOD(List, append, POSITIONAL(VALUE, "object")) {
    list_append(self, args[0].value);
    return NONE;
}

VALUE_METHOD(List, extend, POSITIONAL(VALUE, "iterable")) {
    return none_or_raised(list_extend(self, args[0].value));
}

METHOD(List, insert, POSITIONAL(INDEX, "index"), POSITIONAL(VALUE, "object")) {
    ptrdiff_t at = args[0].index;
    list_insert(value_of(self), at < 0 ? MAX(at + self->length, 0) : MIN(at, self->length), args[1].value);
    return NONE;
}

METHOD(List, pop, POSITIONAL_OR(INDEX, "index", -1)) {
    ptrdiff_t at = args[0].index;
    if (!index_resolve(&at, self->length))
        return raise_error(&IndexError, self->length ? "pop index out of range" : "pop from empty list");
    return list_take(value_of(self), at);
}

VALUE_METHOD(List, remove, POSITIONAL(VALUE, "value")) {
    ptrdiff_t at = sequence_find(self, args[0].value, 0, PTRDIFF_MAX);
    if (at < 0)
        return at == SEQUENCE_RAISED ? RAISED : raise_error(&ValueError, "list.remove(x): x not in list");
    if (at < sequence_length(self))
        release(list_take(self, at));
    return NONE;
}

VALUE_METHOD(List, clear) {
    list_clear(self);
    return NONE;
}

METHOD(List, copy) {
    return list_from_values(self->items, self->length);
}

VALUE_METHOD(List, reverse) {
    list_reverse(self);
    return NONE;
}

VALUE_METHOD(List, sort, KEYWORD_OR(VALUE, "key", NONE), KEYWORD_OR(TRUTH, "reverse", false)) {
    return none_or_raised(list_sort(self, args[0].value, args[1].truth));
}

VALUE_METHOD(List, __reversed__) {
    return sequence_iterator_new(&list_reverse_iterator_type, self, sequence_length(self) - 1);
}

METHOD(List, __sizeof__) {
    return small_int(object_block_size(&self->object) + self->capacity * sizeof(Value));
}

static const Member members[] = {
    NATIVE(List, append),
    NATIVE(List, extend),
    NATIVE(List, insert),
    NATIVE(List, pop),
    NATIVE(List, remove),
    NATIVE(List, clear),
    NATIVE(List, copy),
    NATIVE(List, reverse),
    NATIVE(List, sort),
    NATIVE(List, __reversed__),
    NATIVE(List, __sizeof__),
    MORE_MEMBERS(sequence_members),
    {0},
};

BUILTIN_TYPE(list_type, "list", .doc = "A mutable sequence.",
             .flags = TYPE_SUBCLASSABLE | TYPE_IS_LIST | TYPE_MATCHES_SEQUENCE | TYPE_MATCHES_SELF,
             .size = sizeof(List), .traverse = sequence_traverse, .clear = list_clear,
             .slots = {.construct = list_construct,
                       .initialize = List_initialize,
                       .repr = list_repr,
                       .hash = value_unhashable,
                       .compare = sequence_compare,
                       .iter = list_iter,
                       .length = sequence_length_slot,
                       .get_item = list_get_item,
                       .set_item = list_set_item,
                       .contains = sequence_contains,
                       .concat = list_concat,
                       .concat_in_place = list_concat_in_place,
                       .repeat = list_repeat,
                       .repeat_in_place = list_repeat_in_place},
             .members = members);
