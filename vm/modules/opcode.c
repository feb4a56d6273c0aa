/* _opcode: what the library's opcode and dis ask about instructions, from the compiler's table. */
#include "compile/opcode.h"

#include "vm/load/module.h"
#include "vm/runtime.h"

static bool is_opcode(ptrdiff_t number) {
    return number >= 0 && number < OPCODE_LIMIT && opcode_info[number].name.length;
}

/* Defines a function that tests a `condition` of `operand`, the OperandKind of its argument. */
#define OPERAND_TEST(name, condition)                                                                        \
    FUNCTION(Opcode, name, NAMED(INDEX, "opcode")) {                                                         \
        OperandKind operand = is_opcode(args[0].index) ? opcode_operand(args[0].index) : OPERAND_NONE;       \
        return bool_from(condition);                                                                         \
    }

OPERAND_TEST(has_arg, operand != OPERAND_NONE && operand != OPERAND_HANDLER)
OPERAND_TEST(has_const, operand == OPERAND_CONST)
OPERAND_TEST(has_name, operand_name_shift(operand) >= 0)
OPERAND_TEST(has_jump, operand == OPERAND_JUMP || operand == OPERAND_JUMP_BACK)
OPERAND_TEST(has_free, operand == OPERAND_CELL)
OPERAND_TEST(has_local, operand == OPERAND_LOCAL || operand == OPERAND_LOCAL_PAIR)
OPERAND_TEST(has_exc, operand == OPERAND_HANDLER)

FUNCTION(Opcode, is_valid, NAMED(INDEX, "opcode")) {
    return bool_from(is_opcode(args[0].index));
}

FUNCTION(Opcode, stack_effect, POSITIONAL(INDEX, "opcode"), POSITIONAL_OR(VALUE, "oparg", NONE),
         KEYWORD_OR(VALUE, "jump", NONE)) {
    ptrdiff_t operand = 0;
    if (args[1].value != NONE && !value_to_size(args[1].value, &OverflowError, &operand))
        return RAISED;
    if (args[2].value != NONE && !is_bool(args[2].value))
        return raise_error(&ValueError, "stack_effect: jump must be False, True or None");
    if (!is_opcode(args[0].index))
        return raise_error(&ValueError, "invalid opcode or oparg");
    return small_int(opcode_stack_effect(args[0].index, operand, args[2].value != FALSE));
}

static Value string_list(const char *const *strings, size_t count) {
    Value list = list_new();
    for (size_t i = 0; i < count; i++)
        list_append_taking(list, str_from_string(strings[i]));
    return list;
}

FUNCTION(Opcode, get_intrinsic1_descs) {
    return string_list(intrinsic_1_names, INTRINSIC_1_COUNT);
}

FUNCTION(Opcode, get_intrinsic2_descs) {
    return string_list(intrinsic_2_names, INTRINSIC_2_COUNT);
}

FUNCTION(Opcode, get_nb_ops) {
#define OPERATOR(name, symbol) #name,
    static const char *const names[] = {BINARY_OPS(OPERATOR)};
#undef OPERATOR
    Value list = list_new();
    for (BinaryOp op = 0; op < BINARY_OP_COUNT; op++) {
        Value name =
            str_from_format(op < NB_INPLACE_ADD ? "NB_%s" : "NB_INPLACE_%s", names[op % NB_INPLACE_ADD]);
        list_append_taking(list, TUPLE_TAKING(name, str_from_string(binary_op_symbols[op])));
    }
    return list;
}

/* dis asks for it. pyvm specialises its own translation, and never the bytecode. */
FUNCTION(Opcode, get_executor, NAMED(VALUE, "code"), NAMED(INDEX, "offset")) {
    return raise_error(&RuntimeError, "Executors not available in this build");
}

static const Member opcode_members[] = {
    INTEGER_MEMBER("ENABLE_SPECIALIZATION", 0),
    NATIVE(Opcode, get_executor),
    NATIVE(Opcode, get_intrinsic1_descs),
    NATIVE(Opcode, get_intrinsic2_descs),
    NATIVE(Opcode, get_nb_ops),
    NATIVE(Opcode, has_arg),
    NATIVE(Opcode, has_const),
    NATIVE(Opcode, has_exc),
    NATIVE(Opcode, has_free),
    NATIVE(Opcode, has_jump),
    NATIVE(Opcode, has_local),
    NATIVE(Opcode, has_name),
    NATIVE(Opcode, is_valid),
    NATIVE(Opcode, stack_effect),
    {0},
};

NATIVE_MODULE(_opcode, opcode_members, NULL);
