/* One copy of each constant in a unit. Two constants are the same if no program can tell them apart: 1, 1.0
 * and True differ, so do 0.0 and -0.0, and a NaN is the same only as itself. */
#pragma once

#include "common/constant.h"

/* A zeroed table with its arena set is empty. */
typedef struct {
    Arena *arena;
    struct InternedConstant *slots;
    uint32_t count, capacity;
} ConstantTable;

/* The table's copy of the constant. The members of a tuple or frozenset are interned too. */
const Constant *intern_constant(ConstantTable *table, const Constant *constant);
