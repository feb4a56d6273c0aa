/* Jumps, and tests joined with the jump that depends on them. */
#pragma once

#include "vm/containers/key.h"
#include "vm/containers/sequence.h"
#include "vm/containers/set.h"
#include "vm/operations/arithmetic.h"

OPERATION(jump) {
    return (Cursor){step_at(step, step->jump), frame};
}

/* A backward jump, and so a safe point. */
OPERATION(loop) {
    return UNLIKELY(vm.pending) ? control_interrupt(step, frame) : operation_jump(step, frame, mode);
}

static ALWAYS_INLINE Cursor branch(Step *step, Frame *frame, unsigned mode, bool truth) {
    if (truth == (mode & JUMPS_IF_TRUE)) {
        __asm__ volatile(""); /* keeps it a branch, which is predicted, rather than a conditional move */
        return operation_jump(step, frame, mode);
    }
    return proceed(step, frame);
}

static ALWAYS_INLINE Cursor conclude_branch(Step *step, Frame *frame, unsigned mode, Answer answer) {
    if (UNLIKELY(answer == ANSWER_RAISED))
        return control_unwind(step, frame);
    step_release_operands(step, frame, mode);
    return branch(step, frame, mode, answer);
}

OPERATION(branch_truth) {
    Value value = left_operand(step, frame);
    if (value == TRUE)
        return branch(step, frame, mode, true);
    if (value == FALSE || value == NONE)
        return branch(step, frame, mode, false);
    if (is_small_int(value))
        return branch(step, frame, mode, value != small_int(0));
    if (is_exact(value, &list_type))
        return conclude_branch(step, frame, mode & ~OWNS_RIGHT, AS(List, value)->length != 0);
    frame->step = step;
    return conclude_branch(step, frame, mode & ~OWNS_RIGHT, value_truth(value));
}

#define HOLDS(relation, left, right)                                                                         \
    ((relation) == RELATION_LT   ? (left) < (right)                                                          \
     : (relation) == RELATION_LE ? (left) <= (right)                                                         \
     : (relation) == RELATION_EQ ? (left) == (right)                                                         \
     : (relation) == RELATION_NE ? (left) != (right)                                                         \
     : (relation) == RELATION_GT ? (left) > (right)                                                          \
                                 : (left) >= (right))

/* Whether the value is a float, such as infinity, or an int that a double holds without rounding. */
static ALWAYS_INLINE bool is_exactly_double(Value value, double *number) {
    bool is_one =
        is_small_int(value) ? fits_double(value) : is_small_float(value) || is_exact(value, &float_type);
    if (is_one)
        *number = is_small_int(value) ? (double)small_int_value(value) : float_value(value);
    return is_one;
}

/* Unlike compare_truth, this does not take identical values to be equal. */
static Answer comparison_truth(Value left, Value right, Relation relation) {
    double x, y;
    if (is_exactly_double(left, &x) && is_exactly_double(right, &y))
        return HOLDS(relation, x, y);
    bool are_tuples = is_exact(left, &tuple_type) && is_exact(right, &tuple_type);
    if (!stack_has_room(" in comparison"))
        return ANSWER_RAISED;
    OWNED Value result =
        are_tuples ? sequence_compare(left, right, relation) : compare(left, right, relation);
    if (is_bool(result))
        return result == TRUE;
    return result == RAISED ? ANSWER_RAISED : value_truth(result);
}

/* `variant` is the Relation. */
SLOW_PATH branch_on_objects(Step *step, Frame *frame) {
    frame->step = step;
    Value left = left_operand(step, frame), right = right_operand(step, frame, step->mode);
    return conclude_branch(step, frame, step->mode, comparison_truth(left, right, step->variant));
}

static ALWAYS_INLINE Cursor branch_on_relation(Step *step, Frame *frame, unsigned mode, Relation relation) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (LIKELY(are_small_ints(left, right)))
        return branch(step, frame, mode, HOLDS(relation, tagged(left), tagged(right)));
    if (are_small_floats(left, right))
        return branch(step, frame, mode, HOLDS(relation, small_float_value(left), small_float_value(right)));
    if ((relation == RELATION_EQ || relation == RELATION_NE) && is_exact(left, &str_type) &&
        is_exact(right, &str_type))
        return conclude_branch(step, frame, mode,
                               (key_match_scalars(left, right) == KEYS_MATCH) == (relation == RELATION_EQ));
    return branch_on_objects(step, frame);
}

OPERATION(branch_less) {
    return branch_on_relation(step, frame, mode, RELATION_LT);
}

OPERATION(branch_less_or_equal) {
    return branch_on_relation(step, frame, mode, RELATION_LE);
}

OPERATION(branch_equal) {
    return branch_on_relation(step, frame, mode, RELATION_EQ);
}

OPERATION(branch_not_equal) {
    return branch_on_relation(step, frame, mode, RELATION_NE);
}

OPERATION(branch_greater) {
    return branch_on_relation(step, frame, mode, RELATION_GT);
}

OPERATION(branch_greater_or_equal) {
    return branch_on_relation(step, frame, mode, RELATION_GE);
}

OPERATION(branch_is) {
    bool same = left_operand(step, frame) == right_operand(step, frame, mode);
    return conclude_branch(step, frame, mode & CONSTANT_RIGHT ? mode & ~OWNS_RIGHT : mode, same);
}

OPERATION(branch_in) {
    Value item = left_operand(step, frame), container = right_operand(step, frame, mode);
    frame->step = step;
    if (is_exact(container, &dict_type)) {
        Value found = dict_lookup(container, item);
        return conclude_branch(step, frame, mode, found == RAISED ? ANSWER_RAISED : found != ABSENT);
    }
    Answer (*contains)(Value, Value) = type_of(container)->slots.contains;
    return conclude_branch(step, frame, mode,
                           contains ? contains(container, item) : item_contains(container, item));
}

SLOW_PATH compare_objects(Step *step, Frame *frame) {
    frame->step = step;
    Value left = left_operand(step, frame), right = right_operand(step, frame, step->mode);
    bool gives_bool = step->argument || (is_unboxed_number(left) && is_unboxed_number(right));
    Value result = gives_bool ? bool_from_answer(comparison_truth(left, right, step->variant))
                              : compare(left, right, step->variant);
    return conclude(step, frame, step->mode, result);
}

/* target = left <variant> right, made a bool if `argument` is set */
OPERATION(compare) {
    Value left = left_operand(step, frame), right = right_operand(step, frame, mode);
    if (UNLIKELY(!are_small_ints(left, right)))
        return compare_objects(step, frame);
    bool holds = relation_holds(step->variant, small_int_value(left) - small_int_value(right));
    return produce(step, frame, mode, bool_from(holds));
}

/* target = bool(left), negated if `argument` is set */
OPERATION(test_truth) {
    Value value = left_operand(step, frame);
    frame->step = step;
    Answer truth = is_bool(value) ? value == TRUE : value_truth(value);
    return conclude(step, frame, mode,
                    truth == ANSWER_RAISED ? RAISED : bool_from(truth != (Answer)step->argument));
}

/* target = left is right, likewise */
OPERATION(test_identity) {
    bool same = left_operand(step, frame) == right_operand(step, frame, mode);
    return conclude(step, frame, mode, bool_from(same != step->argument));
}
