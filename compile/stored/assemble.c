/* Turns instructions into bytes.
 *
 * A jump's size depends on its distance, and its distance on the sizes between. More than one layout can be
 * consistent, so to get CPython's, each jump starts out as wide as its target's index and is then resized
 * until nothing changes. */
#include "compile/stored/tables.h"

/* Real code settles in a few rounds. Contrived code might never, and gets the widest jumps instead. */
enum { MAX_ROUNDS = 100, MAX_WIDTH = 4 };

typedef struct {
    const Instruction *instructions;
    uint32_t count;
    uint8_t *widths;  /* each operand's bytes: the instruction and its EXTENDED_ARGs, in code units */
    uint32_t *starts; /* in code units, with the total at the end */
} Assembly;

static uint8_t width_of(uint32_t operand) {
    return 1 + (operand > 0xFF) + (operand > 0xFFFF) + (operand > 0xFFFFFF);
}

static uint32_t stored_operand(const Assembly *assembly, uint32_t index) {
    const Instruction *instruction = &assembly->instructions[index];
    if (!opcode_is_jump(instruction->op))
        return opcode_has_arg(instruction->op) ? instruction->arg : 0;
    uint32_t from = assembly->starts[index + 1], to = assembly->starts[instruction->arg];
    return to < from ? from - to : to - from;
}

static void place(Assembly *assembly) {
    uint32_t unit = 0;
    for (uint32_t i = 0; i < assembly->count; i++) {
        assembly->starts[i] = unit;
        unit += assembly->widths[i] + opcode_info[assembly->instructions[i].op].caches;
    }
    assembly->starts[assembly->count] = unit;
}

static bool resize_jumps(Assembly *assembly, bool widest) {
    bool changed = false;
    for (uint32_t i = 0; i < assembly->count; i++) {
        if (!opcode_is_jump(assembly->instructions[i].op))
            continue;
        uint8_t width = widest ? MAX_WIDTH : width_of(stored_operand(assembly, i));
        changed |= width != assembly->widths[i];
        assembly->widths[i] = width;
    }
    return changed;
}

static Text emit(Arena *arena, const Assembly *assembly, uint32_t *offsets) {
    size_t size = (size_t)assembly->starts[assembly->count] * CODE_UNIT_SIZE;
    char *bytes = arena_allocate_zeroed(arena, size); /* which fills in the caches */
    for (uint32_t i = 0; i < assembly->count; i++) {
        uint32_t operand = stored_operand(assembly, i);
        char *next = bytes + (size_t)assembly->starts[i] * CODE_UNIT_SIZE;
        for (int shift = (assembly->widths[i] - 1) * 8; shift; shift -= 8) {
            *next++ = OP_EXTENDED_ARG;
            *next++ = (char)(operand >> shift);
        }
        offsets[i] = next - bytes;
        next[0] = (char)assembly->instructions[i].op;
        next[1] = (char)operand;
    }
    offsets[assembly->count] = size;
    return (Text){bytes, size};
}

const uint32_t *code_assemble(Arena *arena, Code *code) {
    uint32_t count = code->instructions.count;
    Assembly assembly = {code->instructions.items, count, arena_allocate(arena, count),
                         arena_allocate(arena, (count + 1) * sizeof(uint32_t))};
    for (uint32_t i = 0; i < count; i++) {
        const Instruction *instruction = &assembly.instructions[i];
        assembly.widths[i] = opcode_has_arg(instruction->op) ? width_of(instruction->arg) : 1;
    }
    int round = 0;
    do
        place(&assembly);
    while (resize_jumps(&assembly, ++round > MAX_ROUNDS));

    uint32_t *offsets = arena_allocate(arena, (count + 1) * sizeof *offsets);
    code->bytecode =
        (Bytecode){emit(arena, &assembly, offsets), tables_write_positions(arena, code, assembly.starts),
                   tables_write_handlers(arena, code, assembly.starts)};
    return offsets;
}
