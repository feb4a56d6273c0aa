/* Turns bytes, which may be damaged, back into instructions. */
#include "compile/stored/tables.h"

enum { INSIDE_INSTRUCTION = -1, MAX_PREFIXES = 3 };

typedef struct {
    Unit *unit;
    Code *code;
    const uint8_t *bytes;
    uint32_t size;
    uint32_t *offsets;
    int32_t *index_at; /* for each code unit and the end: the instruction that begins there */
} Disassembly;

static bool refuse(const Disassembly *work, uint32_t offset, const char *fault) {
    return unit_fail(work->unit, "ValueError", NO_SPAN, "bytecode of %s, offset %u: %s",
                     work->code->qualname->bytes, offset, fault);
}

static int32_t index_at(const Disassembly *work, int64_t offset) {
    return offset < 0 || offset > work->size ? INSIDE_INSTRUCTION : work->index_at[offset / CODE_UNIT_SIZE];
}

static bool is_target(const Disassembly *work, int64_t offset) {
    return offset < work->size && index_at(work, offset) != INSIDE_INSTRUCTION;
}

static bool read_instructions(Disassembly *work) {
    InstructionList *list = &work->code->instructions;
    PositionReader positions = positions_open(work->code->bytecode.line_table, work->code->firstlineno);
    uint32_t offset = 0;
    while (offset < work->size) {
        work->index_at[offset / CODE_UNIT_SIZE] = (int32_t)list->count;
        uint32_t arg = work->bytes[offset + 1];
        for (int prefixes = 0; prefixes < MAX_PREFIXES && work->bytes[offset] == OP_EXTENDED_ARG;
             prefixes++) {
            if ((offset += CODE_UNIT_SIZE) == work->size)
                return refuse(work, offset, "expected an instruction after EXTENDED_ARG");
            arg = arg << 8 | work->bytes[offset + 1];
        }
        Opcode op = work->bytes[offset];
        if (!opcode_is_public(op))
            return refuse(work, offset, "expected an opcode of Python 3.13");
        work->offsets[list->count] = offset;
        list->items[list->count++] = (Instruction){
            op, opcode_has_arg(op) ? arg : 0, positions_at(&positions, offset), {.target = NO_HANDLER}};
        offset = offset_after(offset, op);
    }
    if (offset != work->size)
        return refuse(work, work->size, "expected the last instruction's caches");
    work->offsets[list->count] = offset;
    work->index_at[offset / CODE_UNIT_SIZE] = (int32_t)list->count;
    return true;
}

static bool resolve_jumps(const Disassembly *work) {
    for (uint32_t i = 0; i < work->code->instructions.count; i++) {
        Instruction *jump = &work->code->instructions.items[i];
        if (!opcode_is_jump(jump->op))
            continue;
        int64_t distance = (int64_t)jump->arg * CODE_UNIT_SIZE;
        int64_t target = offset_after(work->offsets[i], jump->op) +
                         (opcode_operand(jump->op) == OPERAND_JUMP_BACK ? -distance : distance);
        if (!is_target(work, target))
            return refuse(work, work->offsets[i], "expected a jump to the start of an instruction");
        jump->arg = index_at(work, target);
    }
    return true;
}

static bool attach_handlers(const Disassembly *work) {
    Text table = work->code->bytecode.exception_table;
    int32_t next = 0;
    for (ExceptionEntry entry; exception_table_next(&table, &entry);) {
        int32_t first = index_at(work, entry.start), end = index_at(work, entry.end);
        if (first < next || end < first)
            return refuse(work, entry.start, "expected handlers to cover whole instructions, in order");
        if (!is_target(work, entry.target))
            return refuse(work, entry.start, "expected the handler at the start of an instruction");
        for (next = first; next < end; next++)
            work->code->instructions.items[next].handler =
                (Handler){index_at(work, entry.target), entry.depth, entry.lasti};
    }
    return !table.length || refuse(work, work->size, "the exception table is cut short");
}

const uint32_t *code_disassemble(Unit *unit, Code *code) {
    Text bytes = code->bytecode.code;
    Disassembly work = {
        .unit = unit, .code = code, .bytes = (const uint8_t *)bytes.bytes, .size = bytes.length};
    if (bytes.length % CODE_UNIT_SIZE || bytes.length > INT32_MAX) {
        refuse(&work, work.size, "expected whole two-byte code units");
        return NULL;
    }
    uint32_t units = work.size / CODE_UNIT_SIZE, most = 0;
    for (uint32_t offset = 0; offset < work.size; offset += CODE_UNIT_SIZE)
        most += work.bytes[offset] != OP_CACHE;
    code->instructions = (InstructionList){arena_allocate(&unit->arena, most * sizeof(Instruction)), 0, most};
    work.offsets = arena_allocate(&unit->arena, (most + 1) * sizeof(uint32_t));
    work.index_at = arena_allocate(&unit->arena, (units + 1) * sizeof(int32_t));
    memset(work.index_at, INSIDE_INSTRUCTION, (units + 1) * sizeof(int32_t));
    return read_instructions(&work) && resolve_jumps(&work) && attach_handlers(&work) ? work.offsets : NULL;
}
