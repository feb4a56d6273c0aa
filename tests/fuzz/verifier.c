/* The verifier. After a byte of flags, each four bytes are an instruction: opcode, operand, and its handler's
 * target and depth. */
#include "tests/fuzz/code.h"

enum { INSTRUCTION_SIZE = 4 };

static NameList names_from(Unit *unit, const char *letters) {
    NameList names = {0};
    for (; *letters; letters++)
        LIST_PUSH(&unit->arena, &names, unit_name(unit, (Text){letters, 1}));
    return names;
}

static void check_depths(const Code *code, const int32_t *depths) {
    for (uint32_t i = 0; i < code->instructions.count; i++) {
        const Instruction *instruction = &code->instructions.items[i];
        if (depths[i] == UNREACHABLE)
            continue;
        StackUse use = opcode_stack_use(instruction->op, instruction->arg);
        int64_t after = depths[i] - use.pops + use.pushes;
        Handler handler = instruction->handler;
        fuzz_require(use.pops <= depths[i] && after <= code->stacksize);
        fuzz_require(!opcode_falls_through(instruction->op) || depths[i + 1] == after);
        fuzz_require(!opcode_is_jump(instruction->op) || depths[instruction->arg] == after);
        fuzz_require(handler.target == NO_HANDLER ||
                     depths[handler.target] == handler.depth + handler.lasti + 1);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Unit unit = {.file = "<fuzz>"};
    const Name *name = unit_name(&unit, TEXT("f"));
    Code code = {.name = name,
                 .qualname = name,
                 .argcount = 1,
                 .flags = size ? data[0] : 0,
                 .names = names_from(&unit, "gh"),
                 .varnames = names_from(&unit, "abc"),
                 .cellvars = names_from(&unit, "cd"),
                 .freevars = names_from(&unit, "e")};
    LIST_PUSH(&unit.arena, &code.consts, &constant_none);
    for (size_t at = 1; at + INSTRUCTION_SIZE <= size; at += INSTRUCTION_SIZE) {
        Handler handler = {data[at + 2] - 1, data[at + 3] >> 1, data[at + 3] & 1};
        if (opcode_is_public(data[at]))
            LIST_PUSH(&unit.arena, &code.instructions,
                      (Instruction){data[at], data[at + 1], NO_SPAN, handler});
    }
    unit.code = &code;
    const int32_t *depths = code_verify(&unit, &code);
    if (depths) {
        check_depths(&code, depths);
        fuzz_store_code(&unit);
    }
    unit_free(&unit);
    return 0;
}
