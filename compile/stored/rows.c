/* The --rows view: a flat JSON line for each instruction, with its operand resolved. */
#include "compile/stored/tables.h"

static void write_optional(Writer *writer, Text key, int64_t value) {
    writer_key(writer, key);
    if (value < 0)
        writer_null(writer);
    else
        writer_integer(writer, value);
}

void code_write_row(Writer *writer, const Code *code, const InstructionRow *row) {
    writer_key(writer, TEXT("function"));
    writer_text(writer, name_text(code->qualname));
    write_optional(writer, TEXT("offset"), row->offset);
    writer_key(writer, TEXT("op"));
    writer_word(writer, row->op);
    write_optional(writer, TEXT("arg"), row->arg);
    writer_key(writer, TEXT("operand"));
    if (row->operand.length)
        writer_text(writer, row->operand);
    else
        writer_null(writer);
    write_optional(writer, TEXT("target"), row->target);
    writer_position(writer, row->at);
}

/* Where an instruction begins, which is before its opcode if it has an EXTENDED_ARG. */
static uint32_t start_of(const Code *code, const uint32_t *offsets, uint32_t index) {
    return index ? offset_after(offsets[index - 1], code->instructions.items[index - 1].op) : 0;
}

static uint32_t stored_operand(const Code *code, const uint32_t *offsets, uint32_t index) {
    uint32_t operand = 0;
    for (uint32_t offset = start_of(code, offsets, index); offset <= offsets[index]; offset += CODE_UNIT_SIZE)
        operand = operand << 8 | (uint8_t)code->bytecode.code.bytes[offset + 1];
    return operand;
}

static void write_rows(Unit *unit, Writer *writer, Code *code, Buffer *operand) {
    const uint32_t *offsets = unit->pyc ? code_disassemble(unit, code) : code_assemble(&unit->arena, code);
    OperandContext context = {code, code_slot_names(&unit->arena, code), unit->file};
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.items[i];
        Opcode op = instruction->op;
        operand->length = 0;
        code_resolve_operand(operand, &context, opcode_operand(op), instruction->arg);
        InstructionRow row = {
            .op = opcode_info[op].name,
            .offset = offsets[i],
            .arg = opcode_has_arg(op) ? (int64_t)stored_operand(code, offsets, i) : -1,
            .target = opcode_is_jump(op) ? (int64_t)start_of(code, offsets, instruction->arg) : -1,
            .operand = buffer_text(operand),
            .at = instruction->at,
        };
        writer_open_row(writer, unit);
        code_write_row(writer, code, &row);
        writer_close_row(writer);
    }
    FOR_EACH (constant, code->consts)
        if ((*constant)->kind == CONSTANT_CODE)
            write_rows(unit, writer, (*constant)->code, operand);
}

bool code_write_rows(Unit *unit, Writer *writer) {
    SCOPED_BUFFER(operand);
    write_rows(unit, writer, unit->code, &operand);
    return true;
}
