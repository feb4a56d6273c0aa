/* Removing instructions that do nothing. A NOP stays only if it is all that is left of its line, since a
 * tracer must still see that line run. Each removal can allow another, so these passes repeat until none is
 * left. */
#include "compile/optimize/passes.h"

/* The line on which execution goes on after the block. */
static int32_t line_after(const Block *block) {
    const Block *next = block_skip_empty(block->next);
    if (!next)
        return NO_POSITION;
    FOR_EACH (instruction, next->instructions)
        if (instruction->op != OP_NOP || has_line(instruction))
            return instruction->at.line;
    return NO_POSITION;
}

/* Whether a neighbour has the NOP's line, or can be given it. */
static bool hand_over_line(const Block *block, Instruction *nop, int32_t line_before) {
    if (!has_line(nop) || nop->at.line == line_before)
        return true;
    Instruction *next = nop + 1;
    if (next == block_end(block))
        return nop->at.line == line_after(block);
    if (!has_line(next))
        next->at = nop->at;
    return next->at.line == nop->at.line;
}

static bool remove_nops_in_block(Block *block) {
    Instruction *first = block->instructions.items, *end = block_end(block), *out = first;
    while (out < end && out->op != OP_NOP)
        out++;
    for (Instruction *in = out; in < end; in++)
        if (in->op != OP_NOP || !hand_over_line(block, in, out > first ? out[-1].at.line : NO_POSITION))
            *out++ = *in;
    block->instructions.count = out - first;
    return out != end;
}

static bool remove_nops(Graph *graph) {
    bool changed = false;
    for (Block *block = graph->entry; block; block = block->next)
        changed |= remove_nops_in_block(block);
    return changed;
}

void pass_remove_nops(Graph *graph) {
    remove_nops(graph);
}

static bool only_pushes(const Instruction *instruction) {
    return instruction->op == OP_LOAD_CONST || (instruction->op == OP_COPY && instruction->arg == 1);
}

void pass_remove_dropped_values(Graph *graph) {
    for (bool changed = true; changed;) {
        changed = false;
        Instruction *previous = NULL;
        for (Block *block = graph->entry; block; block = block->next) {
            remove_nops_in_block(block);
            if (block->is_labelled)
                previous = NULL;
            FOR_EACH (instruction, block->instructions) {
                if (instruction->op == OP_POP_TOP && previous && only_pushes(previous)) {
                    erase(previous);
                    erase(instruction);
                    changed = true;
                }
                previous = instruction;
            }
        }
    }
}

static bool jumps_to_next(const Graph *graph, const Block *block) {
    if (!opcode_is_unconditional_jump(block_last_op(block)))
        return false;
    const Block *target = graph_target(graph, block_jump(block)), *next = block->next;
    while (next && next != target && !next->instructions.count)
        next = next->next;
    return next == target;
}

void pass_remove_nops_and_jumps(Graph *graph) {
    for (bool changed = true; changed;) {
        changed = remove_nops(graph);
        for (Block *block = graph->entry; block; block = block->next) {
            if (jumps_to_next(graph, block)) {
                erase(block_jump(block));
                changed = true;
            }
        }
    }
}
