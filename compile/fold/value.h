/* Python's operators, applied to constants at compile time.
 *
 * An operator returns NULL where it would raise, or where CPython finds the result too large to store in a
 * code object. The expression is then left for run time. */
#pragma once

#include "common/constant.h"
#include "compile/opcode.h"
#include "parse/parse.h"

/* A zeroed Evaluator with its arena set is ready for use. */
typedef struct {
    Arena *arena;
    Text last_sum;    /* the latest concatenation, which the next may extend in place */
    size_t last_room; /* the size of its block */
} Evaluator;

bool value_is_true(const Constant *value);
const Constant *value_unary(Evaluator *evaluator, UnaryOperator op, const Constant *operand);
const Constant *value_binary(Evaluator *evaluator, BinaryOp op, const Constant *left, const Constant *right);
const Constant *value_item(Evaluator *evaluator, const Constant *sequence, const Constant *index);

/* frozenset(members), with its members in the order in which it iterates. */
const Constant *value_frozenset(Arena *arena, ConstantList members);

/* A set of constants under Python's equality, where 1 == 1.0 == True. */
typedef struct {
    const Constant **slots;
    size_t mask;
} ValueSet;

ValueSet value_set_new(Arena *arena, size_t most_members);

/* False if the set has an equal member already. */
bool value_set_add(ValueSet *set, const Constant *value);

/* For the files of this folder. */

static inline bool value_is_int(const Constant *value) {
    return value->kind == CONSTANT_BOOL || value->kind == CONSTANT_INT || value->kind == CONSTANT_BIG_INT;
}

static inline bool value_is_number(const Constant *value) {
    return value_is_int(value) || value->kind == CONSTANT_FLOAT || value->kind == CONSTANT_COMPLEX;
}

const Constant *value_number_unary(Arena *arena, UnaryOperator op, const Constant *operand);
const Constant *value_number_binary(Arena *arena, BinaryOp op, const Constant *left, const Constant *right);
bool value_numbers_equal(const Constant *left, const Constant *right);
