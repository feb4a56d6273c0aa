/* Passes that copy, drop and reorder whole blocks. */
#include "compile/optimize/passes.h"

enum { LONGEST_INLINED_EXIT = 4 };

/* A block without a line is copied whatever its size, so that each copy can take the line of its own path. */
static bool inline_jump_target(Graph *graph, Block *block) {
    Opcode jump = block_last_op(block);
    if (!opcode_is_unconditional_jump(jump))
        return false;
    const Block *target = graph_target(graph, block_jump(block));
    Opcode ending = block_last_op(target);
    bool is_short_exit = opcode_leaves_scope(ending) && target->instructions.count <= LONGEST_INLINED_EXIT;
    if (!is_short_exit && (opcode_falls_through(ending) || block_has_line(target)))
        return false;
    erase(block_jump(block));
    graph_append_copy(graph, block, target);
    if (ending == OP_JUMP_NO_INTERRUPT) /* keep the check for signals, if the first jump made one */
        block_jump(block)->op = jump;
    return true;
}

/* Each round follows one more jump in a chain, and chains are no longer than statements are nested. */
void pass_inline_exits(Graph *graph) {
    for (bool changed = true; changed;) {
        changed = false;
        for (Block *block = graph->entry; block; block = block->next)
            changed |= inline_jump_target(graph, block);
    }
}

static void count_edge(Worklist *waiting, Block *block) {
    if (!block)
        return;
    block->predecessors++;
    worklist_add(waiting, block);
}

void pass_remove_unreachable(Graph *graph) {
    graph_clear_marks(graph);
    Worklist waiting = {0};
    FOR_EACH (block, graph->blocks)
        (*block)->predecessors = 0;
    count_edge(&waiting, graph->entry);
    for (Block *block; (block = worklist_take(&waiting));) {
        count_edge(&waiting, block_successor(block));
        FOR_EACH (instruction, block->instructions)
            if (has_target(instruction->op))
                count_edge(&waiting, graph_target(graph, instruction));
    }
    for (Block *block = graph->entry; block; block = block->next) {
        if (!block->predecessors) {
            block->instructions.count = 0;
            block->is_handler = false;
        }
    }
}

typedef enum { UNUSED, WARM, COLD_BLOCK } Temperature;

/* Gives a temperature to the waiting blocks, and to the unmarked ones that they reach without raising. */
static void spread(const Graph *graph, Worklist *waiting, Temperature *temperatures,
                   Temperature temperature) {
    for (Block *block; (block = worklist_take(waiting));) {
        temperatures[block->number] = temperature;
        worklist_add(waiting, block_successor(block));
        if (block_jump(block))
            worklist_add(waiting, graph_target(graph, block_jump(block)));
    }
}

/* By block number. A block is cold if only an exception leads to it. */
static Temperature *take_temperatures(Graph *graph) {
    Temperature *temperatures = ARENA_NEW(graph->scratch, Temperature, graph->blocks.count);
    graph_clear_marks(graph);
    Worklist waiting = {0};
    worklist_add(&waiting, graph->entry);
    spread(graph, &waiting, temperatures, WARM);
    for (Block *block = graph->entry; block; block = block->next)
        if (block->is_handler)
            worklist_add(&waiting, block);
    spread(graph, &waiting, temperatures, COLD_BLOCK);
    return temperatures;
}

void pass_move_cold_blocks(Graph *graph) {
    if (!graph->entry->next)
        return;
    const Temperature *temperatures = take_temperatures(graph);
    Block *cold = NULL, **cold_end = &cold, **warm_end = &graph->entry;
    for (Block *block = graph->entry, *next; block; block = next) {
        next = block->next;
        if (temperatures[block->number] != COLD_BLOCK) {
            *warm_end = block;
            warm_end = &block->next;
            continue;
        }
        *cold_end = block;
        if (block_successor(block) && temperatures[next->number] == WARM) {
            block = graph_insert_block(graph, block);
            block->predecessors = 1;
            graph_append(graph, block, OP_JUMP_NO_INTERRUPT, next->number, NO_SPAN);
        }
        cold_end = &block->next;
    }
    *cold_end = NULL;
    *warm_end = cold;
    pass_remove_nops_and_jumps(graph);
}

static Opcode opposite_jump(Opcode op) {
    switch (op) {
    case OP_POP_JUMP_IF_TRUE:
        return OP_POP_JUMP_IF_FALSE;
    case OP_POP_JUMP_IF_FALSE:
        return OP_POP_JUMP_IF_TRUE;
    case OP_POP_JUMP_IF_NONE:
        return OP_POP_JUMP_IF_NOT_NONE;
    default:
        assert(op == OP_POP_JUMP_IF_NOT_NONE);
        return OP_POP_JUMP_IF_NONE;
    }
}

/* Conditional jumps only go forward, so one that goes back becomes its opposite over a plain jump. */
static void split_backward_branch(Graph *graph, Block *block) {
    Instruction *branch = block_jump(block);
    uint32_t onward = block->next->number;
    graph_append(graph, graph_insert_block(graph, block), OP_JUMP, branch->arg, branch->at);
    rewrite(branch, opposite_jump(branch->op), onward);
}

void pass_direct_jumps(Graph *graph) {
    graph_clear_marks(graph);
    for (Block *block = graph->entry; block; block = block->next) {
        block->is_marked = true;
        Instruction *jump = block_jump(block);
        if (!jump)
            continue;
        bool goes_back = graph_target(graph, jump)->is_marked;
        if (jump->op == OP_JUMP)
            jump->op = goes_back ? OP_JUMP_BACKWARD : OP_JUMP_FORWARD;
        else if (jump->op == OP_JUMP_NO_INTERRUPT)
            jump->op = goes_back ? OP_JUMP_BACKWARD_NO_INTERRUPT : OP_JUMP_FORWARD;
        else if (goes_back)
            split_backward_branch(graph, block);
    }
}
