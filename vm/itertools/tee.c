/* tee. Its iterators share a linked list of blocks of items, each of which is freed once all have passed it.
 */
#include "vm/itertools/itertools.h"

enum { BLOCK_CAPACITY = 57 };

typedef struct {
    Object object;
    Value iterator;
    Value next; /* the following block, or ABSENT */
    Value items[BLOCK_CAPACITY];
    int count;
    bool is_reading;
} TeeBlock;

typedef struct {
    Object object;
    Value block;
    int position;
} Tee;

extern Type tee_type, tee_block_type;

static Value block_new(Value iterator) {
    TeeBlock *block = object_new(&tee_block_type);
    block->iterator = retain(iterator);
    return value_of(block);
}

CONSTRUCTOR(TeeBlock, "teedataobject", POSITIONAL(VALUE, "iterable"), POSITIONAL(VALUE, "values"),
            POSITIONAL(VALUE, "next")) {
    Value values = args[1].value, next = args[2].value;
    ptrdiff_t count = is_list(values) ? AS(List, values)->length : -1;
    if (!is_iterator(args[0].value) || count < 0 || count > BLOCK_CAPACITY ||
        (next != NONE && (count < BLOCK_CAPACITY || !is_exact(next, &tee_block_type))))
        return raise_error(&ValueError, "Invalid arguments");
    TeeBlock *block = AS(TeeBlock, block_new(args[0].value));
    block->next = next == NONE ? ABSENT : retain(next);
    for (; block->count < count; block->count++)
        block->items[block->count] = retain(AS(List, values)->items[block->count]);
    return value_of(block);
}

METHOD(TeeBlock, __reduce__) {
    Value arguments = TUPLE_TAKING(retain(self->iterator), list_from_values(self->items, self->count),
                                   self->next ? retain(self->next) : NONE);
    return itertools_reduce_taking(&tee_block_type, arguments, ABSENT);
}

static const Member block_members[] = {NATIVE(TeeBlock, __reduce__), {0}};

BUILTIN_TYPE(tee_block_type, "itertools._tee_dataobject", .size = sizeof(TeeBlock),
             .references = REFERENCES(TeeBlock, iterator, items[BLOCK_CAPACITY - 1]),
             .slots.construct = TeeBlock_construct, .members = block_members);

static Value tee_new_taking(Value block, int position) {
    Tee *self = object_new(&tee_type);
    self->block = block;
    self->position = position;
    return value_of(self);
}

METHOD(Tee, __copy__) {
    return tee_new_taking(retain(self->block), self->position);
}

CONSTRUCTOR(Tee, "_tee", POSITIONAL(VALUE, "iterable")) {
    OWNED Value iterator = iter_open(args[0].value);
    if (iterator == RAISED)
        return RAISED;
    return is_exact(iterator, &tee_type) ? Tee___copy__(iterator, NO_ARGUMENTS)
                                         : tee_new_taking(block_new(iterator), 0);
}

static Value tee_next(Value value) {
    Tee *self = AS(Tee, value);
    OWNED Value held = retain(self->block);
    TeeBlock *block = AS(TeeBlock, held);
    if (self->position == BLOCK_CAPACITY) {
        if (!block->next)
            block->next = block_new(block->iterator);
        self->position = 0;
        replace_taking(&self->block, retain(block->next));
        return tee_next(value);
    }
    int position = self->position;
    if (position == block->count) {
        if (block->is_reading)
            return raise_error(&RuntimeError, "cannot re-enter the tee iterator");
        block->is_reading = true;
        Value item = iter_next(block->iterator);
        block->is_reading = false;
        if (!is_item(item))
            return item;
        block->items[block->count++] = item;
    }
    self->position += self->block == held && self->position == position;
    return retain(block->items[position]);
}

METHOD(Tee, __reduce__) {
    return itertools_reduce_taking(&tee_type, TUPLE_TAKING(tuple_new(0)),
                                   TUPLE_OF(self->block, small_int(self->position)));
}

METHOD(Tee, __setstate__, POSITIONAL(VALUE, "state")) {
    if (!itertools_check_state(args[0].value, 2, 2))
        return RAISED;
    Value block = tuple_items(args[0].value)[0], position = tuple_items(args[0].value)[1];
    if (!is_exact(block, &tee_block_type) || !is_small_int(position))
        return raise_error(&TypeError, "invalid state");
    if (small_int_value(position) < 0 || small_int_value(position) > AS(TeeBlock, block)->count)
        return raise_error(&ValueError, "Index out of range");
    self->position = (int)small_int_value(position);
    replace_taking(&self->block, retain(block));
    return NONE;
}

static const Member iterator_members[] = {
    NATIVE(Tee, __copy__), NATIVE(Tee, __reduce__), NATIVE(Tee, __setstate__), {0}};

BUILTIN_TYPE(tee_type, "itertools._tee", .flags = TYPE_WEAKLY_REFERABLE, .size = sizeof(Tee),
             .references = REFERENCES(Tee, block, block),
             .slots = {.construct = Tee_construct, .iter = iter_self, .next = tee_next},
             .members = iterator_members);

FUNCTION(Itertools, tee, POSITIONAL(VALUE, "iterable"), POSITIONAL_OR(INDEX, "n", 2)) {
    if (args[1].index < 0)
        return raise_error(&ValueError, "n must be >= 0");
    if (!heap_admits(args[1].index, sizeof(Tee)))
        return RAISED;
    OWNED Value tees = tuple_new(args[1].index);
    Value source = args[0].value;
    for (ptrdiff_t i = 0; i < args[1].index; i++) {
        source = tuple_items(tees)[i] = Tee_construct(value_of(&tee_type), ARGUMENTS(source));
        if (source == RAISED)
            return RAISED;
    }
    return value_move(&tees);
}

const Member tee_members[] = {NATIVE(Itertools, tee),
                              TYPE_MEMBER("_tee", tee_type),
                              TYPE_MEMBER("_tee_dataobject", tee_block_type),
                              {0}};
