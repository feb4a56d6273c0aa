/* Cutting a run of instructions into blocks, and joining them again. The first blocks are slices of the
 * draft, and one moves to the scratch arena only when it has to grow. */
#include "compile/optimize/graph.h"

static Block *new_block(Graph *graph) {
    Block *block = ARENA_NEW(graph->scratch, Block, 1);
    block->number = graph->blocks.count;
    block->depth = UNREACHABLE;
    LIST_PUSH(graph->scratch, &graph->blocks, block);
    return block;
}

Block *graph_insert_block(Graph *graph, Block *before) {
    Block *block = new_block(graph);
    block->next = before->next;
    before->next = block;
    return block;
}

/* Makes a block for each place that something targets, and points the operands at those blocks. */
static Block **make_targets(Graph *graph, const Draft *draft) {
    Block **block_at = ARENA_NEW(graph->scratch, Block *, draft->instructions.count);
    FOR_EACH (instruction, draft->instructions) {
        if (!has_target(instruction->op))
            continue;
        Block **target = &block_at[draft->labels[instruction->arg]];
        if (!*target)
            *target = new_block(graph);
        (*target)->is_labelled = true;
        (*target)->is_handler |= is_setup(instruction->op);
        instruction->arg = (*target)->number;
    }
    return block_at;
}

static bool ends_block(Opcode op) {
    return opcode_is_jump(op) || !opcode_falls_through(op);
}

void graph_build(Graph *graph, const Draft *draft) {
    Block **block_at = make_targets(graph, draft);
    Instruction *instructions = draft->instructions.items;
    Block **link = &graph->entry;
    for (uint32_t start = 0, end; start < draft->instructions.count; start = end) {
        end = start + 1;
        while (end < draft->instructions.count && !block_at[end] && !ends_block(instructions[end - 1].op))
            end++;
        Block *block = block_at[start] ? block_at[start] : new_block(graph);
        block->instructions = (InstructionList){instructions + start, end - start, end - start};
        *link = block;
        link = &block->next;
    }
}

static Handler flat_handler(const Block *block, const uint32_t *starts) {
    /* A handler is entered with the exception, and perhaps the offset, on top of what it keeps. */
    uint32_t depth = block->depth - 1 - block->wants_lasti;
    return (Handler){.target = starts[block->number], .depth = depth, .lasti = block->wants_lasti};
}

InstructionList graph_flatten(const Graph *graph, Arena *arena) {
    uint32_t *starts = arena_allocate(graph->scratch, graph->blocks.count * sizeof *starts);
    uint32_t count = 0;
    for (const Block *block = graph->entry; block; block = block->next) {
        starts[block->number] = count;
        count += block->instructions.count;
    }
    Instruction *flat = arena_allocate(arena, count * sizeof *flat), *out = flat;
    for (const Block *block = graph->entry; block; block = block->next) {
        FOR_EACH (instruction, block->instructions) {
            *out = *instruction;
            if (opcode_is_jump(out->op))
                out->arg = starts[out->arg];
            if (out->handler.target != NO_HANDLER)
                out->handler = flat_handler(graph->blocks.items[out->handler.target], starts);
            out++;
        }
    }
    return (InstructionList){flat, count, count};
}

void graph_append(Graph *graph, Block *block, Opcode op, uint32_t arg, Span at) {
    LIST_PUSH(graph->scratch, &block->instructions, (Instruction){op, arg, at, {.target = NO_HANDLER}});
}

void graph_append_copy(Graph *graph, Block *block, const Block *original) {
    InstructionList head = block->instructions, tail = original->instructions;
    uint32_t count = head.count + tail.count;
    Instruction *joined = arena_allocate(graph->scratch, count * sizeof *joined);
    if (head.count)
        memcpy(joined, head.items, head.count * sizeof *joined);
    memcpy(joined + head.count, tail.items, tail.count * sizeof *joined);
    block->instructions = (InstructionList){joined, count, count};
}

uint32_t graph_add_constant(Graph *graph, const Constant *constant) {
    Optimizer *optimizer = graph->optimizer;
    return pool_add(&optimizer->unit->arena, graph->constants,
                    intern_constant(&optimizer->constants, constant));
}

void graph_clear_marks(Graph *graph) {
    for (Block *block = graph->entry; block; block = block->next)
        block->is_marked = false;
}
