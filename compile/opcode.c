/* The arrays and look-ups that follow from the opcode table. */
#include "compile/opcode.h"

const OpcodeInfo opcode_info[OPCODE_LIMIT] = {
#define OPCODE(name, number, operand, pops, pushes, caches, flow, meaning)                                   \
    [number] = {{#name, sizeof #name - 1}, meaning, OPERAND_##operand, OPCODE_FLOW_##flow, caches},
#include "compile/opcode_table.h"
#undef OPCODE
};

StackUse opcode_stack_use(Opcode op, uint32_t operand) {
    int64_t arg = operand;
    switch (op) {
#define OPCODE(name, number, operand, pops, pushes, ...)                                                     \
    case OP_##name:                                                                                          \
        return (StackUse){pops, pushes};
#include "compile/opcode_table.h"
#undef OPCODE
    default:
        return (StackUse){0, 0};
    }
}

int opcode_stack_effect(Opcode op, uint32_t operand, bool jump) {
    if (jump && opcode_operand(op) == OPERAND_HANDLER)
        return op == OP_SETUP_CLEANUP ? 2 : 1;
    StackUse use = opcode_stack_use(op, operand);
    return (int)(use.pushes - use.pops);
}

const char *const binary_op_symbols[BINARY_OP_COUNT] = {
#define OPERATOR(name, symbol) [NB_##name] = symbol, [NB_INPLACE_##name] = symbol "=",
    BINARY_OPS(OPERATOR)
#undef OPERATOR
};

const char *const compare_op_symbols[COMPARE_OP_COUNT] = {"<", "<=", "==", "!=", ">", ">="};

uint32_t compare_operand(CompareOp op) {
    static const uint8_t outcomes[COMPARE_OP_COUNT] = {
        [CMP_LT] = OUTCOME_LESS,    [CMP_LE] = OUTCOME_LESS | OUTCOME_EQUAL,
        [CMP_EQ] = OUTCOME_EQUAL,   [CMP_NE] = OUTCOME_LESS | OUTCOME_GREATER | OUTCOME_UNORDERED,
        [CMP_GT] = OUTCOME_GREATER, [CMP_GE] = OUTCOME_GREATER | OUTCOME_EQUAL,
    };
    return op << COMPARE_OP_SHIFT | outcomes[op];
}

const char *const value_conversion_names[VALUE_CONVERSION_LIMIT] = {"", "str", "repr", "ascii"};

#define INTRINSIC(name) "INTRINSIC_" #name,
const char *const intrinsic_1_names[INTRINSIC_1_COUNT] = {INTRINSICS_1(INTRINSIC)};
const char *const intrinsic_2_names[INTRINSIC_2_COUNT] = {INTRINSICS_2(INTRINSIC)};
#undef INTRINSIC
