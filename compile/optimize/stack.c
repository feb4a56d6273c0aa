/* Two things that are the same on every path to an instruction: the handlers that are open, and the depth of
 * the value stack. Each is found by one walk from the entry. */
#include "compile/optimize/passes.h"

/* A stack of handlers whose tails are shared. NULL is the empty stack. */
typedef struct OpenHandler {
    int32_t target;
    const struct OpenHandler *outer;
} OpenHandler;

typedef struct {
    Graph *graph;
    Worklist waiting;
    const OpenHandler **open_on_entry; /* by block number */
} HandlerWalk;

static void reach_with_handlers(HandlerWalk *walk, Block *block, const OpenHandler *open) {
    if (worklist_add(&walk->waiting, block))
        walk->open_on_entry[block->number] = open;
}

static const OpenHandler *open_handler(HandlerWalk *walk, const Instruction *setup, const OpenHandler *open) {
    Block *handler = graph_target(walk->graph, setup);
    handler->wants_lasti |= setup->op != OP_SETUP_FINALLY;
    reach_with_handlers(walk, handler, open);
    return arena_copy(walk->graph->scratch, &(OpenHandler){handler->number, open}, sizeof *open);
}

static void assign_handlers_in_block(HandlerWalk *walk, Block *block) {
    const OpenHandler *open = walk->open_on_entry[block->number];
    bool yielded_outside_try = false;
    FOR_EACH (instruction, block->instructions) {
        if (is_setup(instruction->op)) {
            open = open_handler(walk, instruction, open);
        } else if (instruction->op == OP_POP_BLOCK) {
            open = open->outer;
            erase(instruction);
        } else if (open) {
            instruction->handler.target = open->target;
        }
        if (instruction->op == OP_YIELD_VALUE)
            yielded_outside_try = open && !open->outer; /* the outermost handler is the generator's own */
        else if (instruction->op == OP_RESUME && yielded_outside_try)
            instruction->arg |= RESUME_OUTSIDE_TRY;
    }
    const Instruction *jump = block_jump(block);
    if (jump)
        reach_with_handlers(walk, graph_target(walk->graph, jump), open);
    reach_with_handlers(walk, block_successor(block), open);
}

void pass_assign_handlers(Graph *graph) {
    graph_clear_marks(graph);
    HandlerWalk walk = {
        .graph = graph,
        .open_on_entry = ARENA_NEW(graph->scratch, const OpenHandler *, graph->blocks.count),
    };
    worklist_add(&walk.waiting, graph->entry);
    for (Block *block; (block = worklist_take(&walk.waiting));)
        assign_handlers_in_block(&walk, block);
}

static void reach_with_depth(Worklist *waiting, Block *block, int32_t depth) {
    if (worklist_add(waiting, block))
        block->depth = depth;
}

void pass_measure_stack(Graph *graph) {
    graph_clear_marks(graph);
    Worklist waiting = {0};
    reach_with_depth(&waiting, graph->entry, 0);
    int32_t deepest = 1; /* no code object states less */
    for (Block *block; (block = worklist_take(&waiting));) {
        int32_t depth = block->depth;
        deepest = depth > deepest ? depth : deepest;
        FOR_EACH (instruction, block->instructions) {
            if (has_target(instruction->op))
                reach_with_depth(&waiting, graph_target(graph, instruction),
                                 depth + opcode_stack_effect(instruction->op, instruction->arg, true));
            depth += opcode_stack_effect(instruction->op, instruction->arg, false);
            deepest = depth > deepest ? depth : deepest;
        }
        reach_with_depth(&waiting, block_successor(block), depth);
    }
    graph->code->stacksize = deepest;
}
