/* What an instruction's operand means, in words. An operand that is out of range has no meaning. */
#include "common/repr.h"
#include "compile/compile.h"

static const char *const function_attributes[] = {"defaults", "kwdefaults", "annotations", "closure"};

void code_describe_constant(Buffer *out, const Constant *constant, const char *file) {
    if (constant->kind != CONSTANT_CODE) {
        repr_constant(out, constant);
        return;
    }
    buffer_append(out, TEXT("<code object "));
    buffer_append(out, name_text(constant->code->name));
    buffer_append(out, TEXT(" at 0x0, file \""));
    buffer_append_string(out, file);
    buffer_append(out, TEXT("\", line "));
    buffer_append_integer(out, constant->code->firstlineno ? constant->code->firstlineno : -1);
    buffer_append_byte(out, '>');
}

static void append_name(Buffer *out, NameList names, uint32_t index) {
    if (index < names.count)
        buffer_append(out, name_text(names.items[index]));
}

static void append_choice(Buffer *out, const char *const *choices, uint32_t count, uint32_t index) {
    if (index < count)
        buffer_append_string(out, choices[index]);
}

static void append_function_attributes(Buffer *out, uint32_t bits) {
    size_t start = out->length;
    for (size_t i = 0; i < COUNT_OF(function_attributes); i++)
        if (bits >> i & 1)
            buffer_printf(out, "%s%s", out->length > start ? ", " : "", function_attributes[i]);
}

void code_resolve_operand(Buffer *out, const OperandContext *context, OperandKind kind, uint32_t arg) {
    const Code *code = context->code;
    switch (kind) {
    case OPERAND_CONST:
        if (arg < code->consts.count)
            code_describe_constant(out, code->consts.items[arg], context->file);
        break;
    case OPERAND_NAME:
    case OPERAND_GLOBAL:
    case OPERAND_ATTRIBUTE:
    case OPERAND_SUPER_ATTRIBUTE:
        append_name(out, code->names, arg >> operand_name_shift(kind));
        break;
    case OPERAND_LOCAL:
    case OPERAND_CELL:
        append_name(out, context->slots, arg);
        break;
    case OPERAND_LOCAL_PAIR:
        append_name(out, context->slots, arg >> 4);
        buffer_append(out, TEXT(", "));
        append_name(out, context->slots, arg & 15);
        break;
    case OPERAND_BINARY:
        append_choice(out, binary_op_symbols, BINARY_OP_COUNT, arg);
        break;
    case OPERAND_COMPARE:
        append_choice(out, compare_op_symbols, COMPARE_OP_COUNT, arg >> COMPARE_OP_SHIFT);
        break;
    case OPERAND_CONVERSION:
        append_choice(out, value_conversion_names, VALUE_CONVERSION_LIMIT, arg);
        break;
    case OPERAND_FUNCTION_ATTRIBUTE:
        append_function_attributes(out, arg);
        break;
    case OPERAND_INTRINSIC_1:
        append_choice(out, intrinsic_1_names, INTRINSIC_1_COUNT, arg);
        break;
    case OPERAND_INTRINSIC_2:
        append_choice(out, intrinsic_2_names, INTRINSIC_2_COUNT, arg);
        break;
    default:
        break;
    }
}

void code_describe_operand(Buffer *out, const OperandContext *context, OperandKind kind, uint32_t arg) {
    bool gives_bool = kind == OPERAND_COMPARE && arg & COMPARE_TO_BOOL;
    if (gives_bool)
        buffer_append(out, TEXT("bool("));
    code_resolve_operand(out, context, kind, arg);
    if (gives_bool)
        buffer_append_byte(out, ')');
    if (operand_name_shift(kind) > 0 && arg & 1)
        buffer_append(out, kind == OPERAND_GLOBAL ? TEXT(" + NULL") : TEXT(" + NULL|self"));
}
