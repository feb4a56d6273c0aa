/* The itertools module. */
#include "vm/itertools/itertools.h"

#include "vm/load/module.h"

void *itertools_new(Type *type, Value iterable) {
    Value iterator = iter_open(iterable);
    if (iterator == RAISED)
        return NULL;
    Object *object = object_new(type);
    *(Value *)(object + 1) = iterator;
    return object;
}

bool itertools_warn_of_pickling(void) {
    return error_warn(&DeprecationWarning,
                      "Pickle, copy, and deepcopy support will be removed from itertools in Python 3.14.");
}

Value itertools_reduce_taking(Type *type, Value arguments, Value state) {
    OWNED Value result = state ? TUPLE_TAKING(retain_object(type), arguments, state)
                               : TUPLE_TAKING(retain_object(type), arguments);
    return result != RAISED && itertools_warn_of_pickling() ? value_move(&result) : RAISED;
}

bool itertools_check_state(Value state, ptrdiff_t least, ptrdiff_t most) {
    if (!itertools_warn_of_pickling())
        return false;
    if (!is_tuple(state))
        return fail_with(&TypeError, "state is not a tuple");
    return (tuple_length(state) >= least && tuple_length(state) <= most) ||
           fail_with(&TypeError, "invalid state");
}

#define TOOL(name) TYPE_MEMBER(#name, name##_type)

static const Member members[] = {
    TOOL(accumulate),
    TOOL(batched),
    TOOL(chain),
    TOOL(combinations),
    TOOL(combinations_with_replacement),
    TOOL(compress),
    TOOL(count),
    TOOL(cycle),
    TOOL(dropwhile),
    TOOL(filterfalse),
    TOOL(groupby),
    TOOL(islice),
    TOOL(pairwise),
    TOOL(permutations),
    TOOL(product),
    TOOL(repeat),
    TOOL(starmap),
    TOOL(takewhile),
    TOOL(zip_longest),
    TYPE_MEMBER("_grouper", grouper_type),
    MORE_MEMBERS(tee_members),
    {0},
};

NATIVE_MODULE(itertools, members, NULL);
