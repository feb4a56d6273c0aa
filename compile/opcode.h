/* Opcodes and their operands. Everything about a single opcode follows from its row in opcode_table.h. */
#pragma once

#include "common/text.h"

typedef enum {
#define OPCODE(name, number, ...) OP_##name = (number),
#include "compile/opcode_table.h"
#undef OPCODE
    OPCODE_LIMIT
} Opcode;

enum { FIRST_PSEUDO_OPCODE = 256 };

typedef enum {
    OPERAND_NONE,
    OPERAND_NUMBER,             /* a count, a depth or a flag */
    OPERAND_CONST,              /* an index into consts */
    OPERAND_NAME,               /* an index into names */
    OPERAND_GLOBAL,             /* name << 1 | also push NULL */
    OPERAND_ATTRIBUTE,          /* name << 1 | for a call */
    OPERAND_SUPER_ATTRIBUTE,    /* name << 2 | super() had arguments << 1 | for a call */
    OPERAND_LOCAL,              /* a slot */
    OPERAND_LOCAL_PAIR,         /* first slot << 4 | second slot */
    OPERAND_CELL,               /* a slot that holds a cell */
    OPERAND_JUMP,               /* a later instruction; any, for a pseudo-instruction */
    OPERAND_JUMP_BACK,          /* this instruction or an earlier one */
    OPERAND_HANDLER,            /* where exceptions go from here on */
    OPERAND_BINARY,             /* a BinaryOp */
    OPERAND_COMPARE,            /* see compare_operand */
    OPERAND_CONVERSION,         /* a ValueConversion */
    OPERAND_FUNCTION_ATTRIBUTE, /* a FunctionAttribute */
    OPERAND_INTRINSIC_1,        /* an Intrinsic1 */
    OPERAND_INTRINSIC_2,        /* an Intrinsic2 */
} OperandKind;

typedef enum { OPCODE_FLOW_INTERNAL, OPCODE_FLOW_NEXT, OPCODE_FLOW_ENDS } OpcodeFlow;

typedef struct {
    Text name; /* NUL-terminated; empty for a number that is no opcode */
    const char *meaning;
    OperandKind operand : 8;
    OpcodeFlow flow : 8;
    uint8_t caches;
} OpcodeInfo;

extern const OpcodeInfo opcode_info[OPCODE_LIMIT];

static inline const char *opcode_name(Opcode op) {
    return opcode_info[op].name.bytes;
}

static inline OperandKind opcode_operand(Opcode op) {
    return opcode_info[op].operand;
}

static inline bool opcode_has_arg(Opcode op) {
    return opcode_operand(op) != OPERAND_NONE;
}

static inline bool opcode_is_jump(Opcode op) {
    return opcode_operand(op) == OPERAND_JUMP || opcode_operand(op) == OPERAND_JUMP_BACK;
}

static inline bool opcode_falls_through(Opcode op) {
    return opcode_info[op].flow != OPCODE_FLOW_ENDS;
}

static inline bool opcode_is_unconditional_jump(Opcode op) {
    return opcode_is_jump(op) && !opcode_falls_through(op);
}

/* Returns or raises. */
static inline bool opcode_leaves_scope(Opcode op) {
    return !opcode_is_jump(op) && !opcode_falls_through(op);
}

/* Whether a finished code object may have it among its instructions. */
static inline bool opcode_is_public(unsigned op) {
    return op < FIRST_PSEUDO_OPCODE && opcode_info[op].flow != OPCODE_FLOW_INTERNAL;
}

/* How far to shift the operand right to get an index into names, or -1 if it is not one. */
static inline int operand_name_shift(OperandKind kind) {
    switch (kind) {
    case OPERAND_NAME:
        return 0;
    case OPERAND_GLOBAL:
    case OPERAND_ATTRIBUTE:
        return 1;
    case OPERAND_SUPER_ATTRIBUTE:
        return 2;
    default:
        return -1;
    }
}

typedef struct {
    int64_t pops, pushes;
} StackUse;

/* The same whether or not the instruction jumps. */
StackUse opcode_stack_use(Opcode op, uint32_t operand);

/* The change in depth. With `jump`, for a SETUP_ pseudo-instruction, on the way to its handler. */
int opcode_stack_effect(Opcode op, uint32_t operand, bool jump);

#define BINARY_OPS(OPERATOR)                                                                                 \
    OPERATOR(ADD, "+")                                                                                       \
    OPERATOR(AND, "&")                                                                                       \
    OPERATOR(FLOOR_DIVIDE, "//")                                                                             \
    OPERATOR(LSHIFT, "<<")                                                                                   \
    OPERATOR(MATRIX_MULTIPLY, "@")                                                                           \
    OPERATOR(MULTIPLY, "*")                                                                                  \
    OPERATOR(REMAINDER, "%")                                                                                 \
    OPERATOR(OR, "|")                                                                                        \
    OPERATOR(POWER, "**")                                                                                    \
    OPERATOR(RSHIFT, ">>")                                                                                   \
    OPERATOR(SUBTRACT, "-")                                                                                  \
    OPERATOR(TRUE_DIVIDE, "/")                                                                               \
    OPERATOR(XOR, "^")

/* NB_INPLACE_x is NB_x + NB_INPLACE_ADD. */
/* clang-format off */
typedef enum {
#define OPERATOR(name, symbol) NB_##name,
    BINARY_OPS(OPERATOR)
#undef OPERATOR
#define OPERATOR(name, symbol) NB_INPLACE_##name,
    BINARY_OPS(OPERATOR)
#undef OPERATOR
    BINARY_OP_COUNT
} BinaryOp;
/* clang-format on */

extern const char *const binary_op_symbols[BINARY_OP_COUNT];

typedef enum { CMP_LT, CMP_LE, CMP_EQ, CMP_NE, CMP_GT, CMP_GE, COMPARE_OP_COUNT } CompareOp;

extern const char *const compare_op_symbols[COMPARE_OP_COUNT];

/* COMPARE_OP's operand is a CompareOp, a flag, and a mask of the outcomes for which it is true. */
enum {
    OUTCOME_UNORDERED = 1,
    OUTCOME_LESS = 2,
    OUTCOME_GREATER = 4,
    OUTCOME_EQUAL = 8,
    COMPARE_TO_BOOL = 16,
    COMPARE_OP_SHIFT = 5,
};

/* Without COMPARE_TO_BOOL. */
uint32_t compare_operand(CompareOp op);

typedef enum { CONVERT_STR = 1, CONVERT_REPR, CONVERT_ASCII, VALUE_CONVERSION_LIMIT } ValueConversion;

extern const char *const value_conversion_names[VALUE_CONVERSION_LIMIT];

typedef enum {
    FUNCTION_DEFAULTS = 1,
    FUNCTION_KWDEFAULTS = 2,
    FUNCTION_ANNOTATIONS = 4,
    FUNCTION_CLOSURE = 8,
} FunctionAttribute;

/* RESUME's operand: where it stands, and a flag for a yield that only a generator's own handler covers. */
enum {
    RESUME_AT_START,
    RESUME_AFTER_YIELD,
    RESUME_AFTER_YIELD_FROM,
    RESUME_AFTER_AWAIT,
    RESUME_PLACE_MASK = 3,
    RESUME_OUTSIDE_TRY = 4,
};

#define INTRINSICS_1(INTRINSIC)                                                                              \
    INTRINSIC(1_INVALID)                                                                                     \
    INTRINSIC(PRINT)                                                                                         \
    INTRINSIC(IMPORT_STAR)                                                                                   \
    INTRINSIC(STOPITERATION_ERROR)                                                                           \
    INTRINSIC(ASYNC_GEN_WRAP)                                                                                \
    INTRINSIC(UNARY_POSITIVE)                                                                                \
    INTRINSIC(LIST_TO_TUPLE)                                                                                 \
    INTRINSIC(TYPEVAR)                                                                                       \
    INTRINSIC(PARAMSPEC)                                                                                     \
    INTRINSIC(TYPEVARTUPLE)                                                                                  \
    INTRINSIC(SUBSCRIPT_GENERIC)                                                                             \
    INTRINSIC(TYPEALIAS)

#define INTRINSICS_2(INTRINSIC)                                                                              \
    INTRINSIC(2_INVALID)                                                                                     \
    INTRINSIC(PREP_RERAISE_STAR)                                                                             \
    INTRINSIC(TYPEVAR_WITH_BOUND)                                                                            \
    INTRINSIC(TYPEVAR_WITH_CONSTRAINTS)                                                                      \
    INTRINSIC(SET_FUNCTION_TYPE_PARAMS)                                                                      \
    INTRINSIC(SET_TYPEPARAM_DEFAULT)

#define INTRINSIC(name) INTRINSIC_##name,
typedef enum { INTRINSICS_1(INTRINSIC) INTRINSIC_1_COUNT } Intrinsic1;
typedef enum { INTRINSICS_2(INTRINSIC) INTRINSIC_2_COUNT } Intrinsic2;
#undef INTRINSIC

extern const char *const intrinsic_1_names[INTRINSIC_1_COUNT];
extern const char *const intrinsic_2_names[INTRINSIC_2_COUNT];
