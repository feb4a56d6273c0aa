/* Instructions whose operand on the stack is a known constant, and the constants that end up unused. */
#include "compile/fold/value.h"
#include "compile/optimize/passes.h"

static bool is_truth_test(Opcode op) {
    return op == OP_POP_JUMP_IF_TRUE || op == OP_POP_JUMP_IF_FALSE;
}

/* `if x is None` has a jump of its own. */
static void use_none_jump(Instruction *load, const Instruction *end) {
    Instruction *comparison = load + 1, *jump = load + 2;
    if (jump < end && jump->op == OP_TO_BOOL)
        erase(jump++);
    if (jump == end || !is_truth_test(jump->op))
        return;
    bool jumps_on_none = (jump->op == OP_POP_JUMP_IF_TRUE) != (comparison->arg != 0);
    jump->op = jumps_on_none ? OP_POP_JUMP_IF_NONE : OP_POP_JUMP_IF_NOT_NONE;
    erase(load);
    erase(comparison);
}

/* `load` pushes the constant, and is not the last instruction before `end`. */
static void use_constant(Graph *graph, uint32_t index, Instruction *load, const Instruction *end) {
    const Constant *constant = graph_constant(graph, index);
    Instruction *user = load + 1;
    switch (user->op) {
    case OP_POP_JUMP_IF_TRUE:
    case OP_POP_JUMP_IF_FALSE:
        if (value_is_true(constant) == (user->op == OP_POP_JUMP_IF_TRUE))
            user->op = OP_JUMP;
        else
            erase(user);
        erase(load);
        break;
    case OP_RETURN_VALUE:
        rewrite(user, OP_RETURN_CONST, index);
        erase(load);
        break;
    case OP_TO_BOOL:
        rewrite(user, OP_LOAD_CONST, graph_add_constant(graph, constant_bool(value_is_true(constant))));
        erase(load);
        break;
    case OP_IS_OP:
        if (constant->kind == CONSTANT_NONE)
            use_none_jump(load, end);
        break;
    default:
        break;
    }
}

void pass_use_known_constants(Graph *graph) {
    for (Block *block = graph->entry; block; block = block->next) {
        const Instruction *end = block_end(block);
        for (Instruction *load = block->instructions.items; load + 1 < end; load++) {
            if (load->op != OP_LOAD_CONST)
                continue;
            uint32_t index = load->arg;
            while (load + 2 < end && load[1].op == OP_COPY && load[1].arg == 1)
                load++;
            use_constant(graph, index, load, end);
        }
    }
}

static bool uses_constant(const Instruction *instruction) {
    return opcode_operand(instruction->op) == OPERAND_CONST;
}

/* This leaves the pool's index stale, so no later pass may add a constant. */
void pass_remove_unused_constants(Graph *graph) {
    uint32_t count = graph->constants->entries.count;
    if (!count)
        return;
    bool *is_used = ARENA_NEW(graph->scratch, bool, count);
    is_used[0] = true; /* a function's docstring, or the None that says it has none */
    for (Block *block = graph->entry; block; block = block->next)
        FOR_EACH (instruction, block->instructions)
            if (uses_constant(instruction))
                is_used[instruction->arg] = true;
    if (!memchr(is_used, false, count))
        return;

    const void **constants = graph->constants->entries.items;
    uint32_t *new_index = ARENA_NEW(graph->scratch, uint32_t, count), kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        new_index[i] = kept;
        if (is_used[i])
            constants[kept++] = constants[i];
    }
    graph->constants->entries.count = kept;
    for (Block *block = graph->entry; block; block = block->next)
        FOR_EACH (instruction, block->instructions)
            if (uses_constant(instruction))
                instruction->arg = new_index[instruction->arg];
}
