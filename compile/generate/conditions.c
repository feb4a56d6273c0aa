/* Comparisons, `and`, `or` and conditional expressions. Each has two forms: one that leaves its value, and
 * one for a test, which jumps as soon as the truth is known. */
#include "compile/generate/generator.h"

void emit_comparison(Generator *generator, Span at, Comparison op) {
    static const CompareOp orderings[] = {
        [OPERATOR_Eq] = CMP_EQ,  [OPERATOR_NotEq] = CMP_NE, [OPERATOR_Lt] = CMP_LT,
        [OPERATOR_LtE] = CMP_LE, [OPERATOR_Gt] = CMP_GT,    [OPERATOR_GtE] = CMP_GE,
    };
    if (op == OPERATOR_Is || op == OPERATOR_IsNot)
        emit(generator, at, OP_IS_OP, op == OPERATOR_IsNot);
    else if (op == OPERATOR_In || op == OPERATOR_NotIn)
        emit(generator, at, OP_CONTAINS_OP, op == OPERATOR_NotIn);
    else
        emit(generator, at, OP_COMPARE_OP, compare_operand(orderings[op]));
}

static void emit_test(Generator *generator, Span at, bool when, Label target) {
    emit(generator, at, OP_TO_BOOL, 0);
    emit(generator, at, when ? OP_POP_JUMP_IF_TRUE : OP_POP_JUMP_IF_FALSE, target);
}

/* Jumps with the top value if its truth is `when`, and otherwise drops it. */
static void emit_short_circuit(Generator *generator, Span at, bool when, Label target) {
    emit(generator, at, OP_COPY, 1);
    emit_test(generator, at, when, target);
    emit(generator, at, OP_POP_TOP, 0);
}

/* Leaves the last link's result. An earlier link that is false jumps to `broken` with its right operand on
 * the stack, under its result if that is kept. */
static void generate_chain(Generator *generator, const Node *comparison, bool keeps_result, Label broken) {
    uint32_t last = comparison->Compare.ops.count - 1;
    warn_about_comparison(generator, comparison);
    generate_expression(generator, comparison->Compare.left);
    for (uint32_t i = 0; i <= last; i++) {
        generate_expression(generator, comparison->Compare.comparators.items[i]);
        if (i < last)
            EMIT(generator, comparison->at, {OP_SWAP, 2}, {OP_COPY, 2});
        emit_comparison(generator, comparison->at, comparison->Compare.ops.items[i]);
        if (i < last)
            (keeps_result ? emit_short_circuit : emit_test)(generator, comparison->at, false, broken);
    }
}

void generate_comparison(Generator *generator, const Node *comparison) {
    Label broken = label_new(generator);
    generate_chain(generator, comparison, true, broken);
    if (comparison->Compare.ops.count == 1)
        return;
    Label end = label_new(generator);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);
    label_place(generator, broken);
    EMIT(generator, comparison->at, {OP_SWAP, 2}, {OP_POP_TOP, 0});
    label_place(generator, end);
}

static void branch_on_chain(Generator *generator, const Node *comparison, bool when, Label target) {
    Label broken = label_new(generator), end = label_new(generator);
    generate_chain(generator, comparison, false, broken);
    emit_test(generator, comparison->at, when, target);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);
    label_place(generator, broken);
    emit(generator, comparison->at, OP_POP_TOP, 0);
    if (!when)
        emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, target);
    label_place(generator, end);
}

void generate_bool_op(Generator *generator, const Node *operation) {
    NodeList operands = operation->BoolOp.values;
    Label end = label_new(generator);
    for (uint32_t i = 0; i < operands.count; i++) {
        if (i)
            emit_short_circuit(generator, operation->at, operation->BoolOp.op == OPERATOR_Or, end);
        generate_expression(generator, operands.items[i]);
    }
    label_place(generator, end);
}

static void branch_on_bool_op(Generator *generator, const Node *operation, bool when, Label target) {
    NodeList operands = operation->BoolOp.values;
    bool deciding_truth = operation->BoolOp.op == OPERATOR_Or;
    Label end = label_new(generator);
    for (uint32_t i = 0; i + 1 < operands.count; i++)
        generate_branch(generator, operands.items[i], deciding_truth, deciding_truth == when ? target : end);
    generate_branch(generator, operands.items[operands.count - 1], when, target);
    label_place(generator, end);
}

void generate_conditional(Generator *generator, const Node *conditional) {
    Label otherwise = label_new(generator), end = label_new(generator);
    generate_branch(generator, conditional->IfExp.test, false, otherwise);
    generate_expression(generator, conditional->IfExp.body);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);
    label_place(generator, otherwise);
    generate_expression(generator, conditional->IfExp.orelse);
    label_place(generator, end);
}

static void branch_on_conditional(Generator *generator, const Node *conditional, bool when, Label target) {
    Label otherwise = label_new(generator), end = label_new(generator);
    generate_branch(generator, conditional->IfExp.test, false, otherwise);
    generate_branch(generator, conditional->IfExp.body, when, target);
    emit(generator, NO_SPAN, OP_JUMP_NO_INTERRUPT, end);
    label_place(generator, otherwise);
    generate_branch(generator, conditional->IfExp.orelse, when, target);
    label_place(generator, end);
}

void generate_branch(Generator *generator, const Node *test, bool when, Label target) {
    if (test->kind == NODE_UnaryOp && test->UnaryOp.op == OPERATOR_Not) {
        generate_branch(generator, test->UnaryOp.operand, !when, target);
    } else if (test->kind == NODE_BoolOp) {
        branch_on_bool_op(generator, test, when, target);
    } else if (test->kind == NODE_IfExp) {
        branch_on_conditional(generator, test, when, target);
    } else if (test->kind == NODE_Compare && test->Compare.ops.count > 1) {
        branch_on_chain(generator, test, when, target);
    } else {
        generate_expression(generator, test);
        emit_test(generator, test->at, when, target);
    }
}
