/* What the iterators of the itertools module share. */
#pragma once

#include "vm/runtime.h"

extern Type count_type, cycle_type, repeat_type;
extern Type compress_type, dropwhile_type, takewhile_type, filterfalse_type, islice_type;
extern Type accumulate_type, batched_type, chain_type, pairwise_type, starmap_type, zip_longest_type;
extern Type groupby_type, grouper_type;
extern Type product_type, permutations_type, combinations_type, combinations_with_replacement_type;
extern const Member tee_members[];

/* Defines `name_type` from `Struct_construct`, `name_next` and the struct's run of references. */
#define ITERTOOL(name, Struct, first, last, ...)                                                             \
    BUILTIN_TYPE(name##_type, "itertools." #name, .flags = TYPE_SUBCLASSABLE, .size = sizeof(Struct),        \
                 .references = REFERENCES(Struct, first, last), .slots.construct = Struct##_construct,       \
                 .slots.iter = iter_self, .slots.next = name##_next, __VA_ARGS__)

/* A new object whose first field after the Object is an iterator over `iterable`. NULL if that raised. */
void *itertools_new(Type *type, Value iterable);

/* Python 3.13 pickles these iterators, with a warning. */

/* The result of a __reduce__ that calls `type`. `state` may be ABSENT, and either may be RAISED. */
Value itertools_reduce_taking(Type *type, Value arguments, Value state);

/* Starts a __setstate__. */
bool itertools_warn_of_pickling(void);

/* The same, and checks that the state is a tuple with that many items. */
bool itertools_check_state(Value state, ptrdiff_t least, ptrdiff_t most);
