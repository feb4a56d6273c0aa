/* Positions for the instructions that stand for no source text, such as a function's implicit return.
 *
 * Such an instruction takes the position of the one that runs before it, where only one can. A tracer must
 * see a line wherever a frame ends or a signal is handled, so those blocks are copied until only one can. */
#include "compile/optimize/passes.h"

static bool checks_for_signals(Opcode op) {
    return op == OP_JUMP || op == OP_RESUME || op == OP_CALL || op == OP_CALL_KW || op == OP_CALL_FUNCTION_EX;
}

static bool lacks_needed_line(const Block *block) {
    bool needs_line = opcode_leaves_scope(block_last_op(block));
    FOR_EACH (instruction, block->instructions) {
        if (has_line(instruction))
            return false;
        needs_line |= checks_for_signals(instruction->op);
    }
    return needs_line;
}

static void give_jump_its_own_target(Graph *graph, Instruction *jump) {
    Block *shared = block_skip_empty(graph_target(graph, jump));
    if (shared->predecessors <= 1 || !lacks_needed_line(shared))
        return;
    Block *copy = graph_insert_block(graph, shared);
    graph_append_copy(graph, copy, shared);
    copy->instructions.items[0].at = jump->at;
    copy->is_labelled = true;
    copy->predecessors = 1;
    shared->predecessors--;
    jump->arg = copy->number;
}

static void pass_on_position(Block *block, Span at) {
    if (block && block->predecessors == 1 && block->instructions.count &&
        !has_line(block->instructions.items))
        block->instructions.items[0].at = at;
}

static void spread_positions(const Graph *graph, Block *block) {
    Span at = NO_SPAN;
    FOR_EACH (instruction, block->instructions) {
        if (has_line(instruction))
            at = instruction->at;
        else
            instruction->at = at;
    }
    pass_on_position(block_successor(block), at);
    if (block_jump(block))
        pass_on_position(graph_target(graph, block_jump(block)), at);
}

void pass_fill_in_lines(Graph *graph) {
    for (Block *block = graph->entry; block; block = block->next)
        if (block_jump(block))
            give_jump_its_own_target(graph, block_jump(block));
    for (Block *block = graph->entry; block; block = block->next)
        if (block->instructions.count && block_successor(block) && lacks_needed_line(block->next))
            block->next->instructions.items[0].at = block_end(block)[-1].at;
    for (Block *block = graph->entry; block; block = block->next)
        if (block->instructions.count)
            spread_positions(graph, block);
}
