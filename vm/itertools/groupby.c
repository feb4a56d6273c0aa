/* groupby. It reads one item ahead, which the current group takes if their keys are equal. */
#include "vm/containers/key.h"
#include "vm/itertools/itertools.h"

typedef struct {
    Object object;
    Value iterator, function;
    Value key, item; /* what has been read ahead, or ABSENT */
    Value group_key; /* ABSENT before the first group */
    uint64_t group_number;
} GroupBy;

typedef struct {
    Object object;
    Value parent, key;
    uint64_t group_number; /* the group is over once its parent's differs */
} Grouper;

CONSTRUCTOR(GroupBy, "groupby", NAMED(VALUE, "iterable"), NAMED_OR(VALUE, "key", NONE)) {
    GroupBy *self = itertools_new(type, args[0].value);
    if (!self)
        return RAISED;
    self->function = retain(args[1].value);
    return value_of(self);
}

/* Gives NONE, EXHAUSTED or RAISED. */
static Value read_ahead(GroupBy *self) {
    OWNED Value item = iter_next(self->iterator);
    if (!is_item(item))
        return item;
    Value key = self->function == NONE ? retain(item) : call_value(self->function, ARGUMENTS(item));
    if (key == RAISED)
        return RAISED;
    OWNED Value old_key = self->key;
    self->key = key;
    replace_taking(&self->item, value_move(&item));
    return NONE;
}

static Value grouper_new(GroupBy *parent, Value key) {
    Grouper *self = object_new(&grouper_type);
    *self = (Grouper){self->object, retain_object(parent), retain(key), ++parent->group_number};
    return value_of(self);
}

static Value groupby_next(Value value) {
    GroupBy *self = AS(GroupBy, value);
    self->group_number++;
    for (;;) {
        OWNED Value key = retain(self->key);
        Answer same_group = !key ? ANSWER_YES : self->group_key ? key_equal(self->group_key, key) : ANSWER_NO;
        if (same_group == ANSWER_NO) {
            replace_taking(&self->group_key, retain(key));
            return tuple_pair_taking(retain(key), grouper_new(self, key));
        }
        Value status = same_group == ANSWER_RAISED || (UNLIKELY(vm.pending) && !pending_work_run())
                           ? RAISED
                           : read_ahead(self);
        if (status != NONE)
            return status;
    }
}

METHOD(GroupBy, __reduce__) {
    Value state = self->key && self->group_key ? TUPLE_OF(self->key, self->item, self->group_key) : ABSENT;
    return itertools_reduce_taking(object_type_of(self), TUPLE_OF(self->iterator, self->function), state);
}

METHOD(GroupBy, __setstate__, POSITIONAL(VALUE, "state")) {
    if (!itertools_check_state(args[0].value, 3, 3))
        return RAISED;
    const Value *state = tuple_items(args[0].value);
    OWNED Value old_key = self->key;
    self->key = retain(state[0]);
    replace_taking(&self->item, retain(state[1]));
    replace_taking(&self->group_key, retain(state[2]));
    return NONE;
}

static const Member groupby_members[] = {NATIVE(GroupBy, __reduce__), NATIVE(GroupBy, __setstate__), {0}};

ITERTOOL(groupby, GroupBy, iterator, group_key,
         .doc = "Gives each run of items with equal keys, and its key.", .members = groupby_members);

CONSTRUCTOR(Grouper, "_grouper", POSITIONAL(VALUE, "parent"), POSITIONAL(VALUE, "tgtkey")) {
    if (!has_type(args[0].value, &groupby_type))
        return raise_error(&TypeError, "_grouper() argument 1 must be itertools.groupby, not %T",
                           args[0].value);
    return grouper_new(AS(GroupBy, args[0].value), args[1].value);
}

static bool is_current(const Grouper *self) {
    return self->group_number == AS(GroupBy, self->parent)->group_number;
}

static Value grouper_next(Value value) {
    const Grouper *self = AS(Grouper, value);
    GroupBy *parent = AS(GroupBy, self->parent);
    Value status = !is_current(self) ? EXHAUSTED : parent->item ? NONE : read_ahead(parent);
    if (status != NONE)
        return status;
    Answer belongs = parent->key ? key_equal(self->key, parent->key) : ANSWER_NO;
    if (belongs != ANSWER_YES || !parent->item)
        return belongs == ANSWER_RAISED ? RAISED : EXHAUSTED;
    OWNED Value key = value_move(&parent->key);
    return value_move(&parent->item);
}

METHOD(Grouper, __reduce__) {
    if (!is_current(self))
        return itertools_reduce_taking(&chain_type, tuple_new(0), ABSENT);
    return itertools_reduce_taking(&grouper_type, TUPLE_OF(self->parent, self->key), ABSENT);
}

static const Member grouper_members[] = {NATIVE(Grouper, __reduce__), {0}};

BUILTIN_TYPE(grouper_type, "itertools._grouper", .size = sizeof(Grouper),
             .references = REFERENCES(Grouper, parent, key),
             .slots = {.construct = Grouper_construct, .iter = iter_self, .next = grouper_next},
             .members = grouper_members);
