/* The control-flow graph of one code object.
 *
 * Blocks are chained in the order in which they will be laid out. A jump is always the last instruction of
 * its block; a SETUP_ may stand anywhere. Their operands, and the targets of handlers, are block numbers.
 * Passes delete an instruction by making it a NOP, which keeps its line alive, and delete a block by emptying
 * it. */
#pragma once

#include "compile/optimize/optimize.h"

typedef struct Block {
    InstructionList instructions;
    struct Block *next, *next_waiting;
    uint32_t number;
    uint32_t predecessors; /* as last counted by pass_remove_unreachable */
    int32_t depth;         /* of the stack on entry, or UNREACHABLE until it is measured */
    bool is_labelled;      /* it is, or once was, a target */
    bool is_handler;
    bool wants_lasti; /* a handler that also gets the offset of the instruction that raised */
    bool is_marked;   /* for the pass at hand */
} Block;

typedef struct {
    Optimizer *optimizer;
    Arena *scratch;
    Code *code;
    Pool *constants;
    Block *entry;
    LIST(Block *) blocks;  /* by number */
    bool cells_have_slots; /* see Draft for how they are numbered until then */
} Graph;

void graph_build(Graph *graph, const Draft *draft);

/* The instructions in layout order, with targets as instruction indices. */
InstructionList graph_flatten(const Graph *graph, Arena *arena);

/* A new empty block that is laid out right after `before`. */
Block *graph_insert_block(Graph *graph, Block *before);

/* Adds an instruction that no handler covers. */
void graph_append(Graph *graph, Block *block, Opcode op, uint32_t arg, Span at);
void graph_append_copy(Graph *graph, Block *block, const Block *original);

static inline const Constant *graph_constant(const Graph *graph, uint32_t index) {
    return graph->constants->entries.items[index];
}

uint32_t graph_add_constant(Graph *graph, const Constant *constant);

static inline Block *graph_target(const Graph *graph, const Instruction *instruction) {
    return graph->blocks.items[instruction->arg];
}

void graph_clear_marks(Graph *graph);

/* Blocks that wait to be visited, chained through the blocks themselves. A zeroed Worklist is empty. A block
 * is marked while it waits, or from then on, as the pass chooses. */
typedef struct {
    Block *first;
} Worklist;

/* Marks and adds the block, unless it is marked or NULL. */
static inline bool worklist_add(Worklist *worklist, Block *block) {
    if (!block || block->is_marked)
        return false;
    block->is_marked = true;
    block->next_waiting = worklist->first;
    worklist->first = block;
    return true;
}

static inline Block *worklist_take(Worklist *worklist) {
    Block *block = worklist->first;
    if (block)
        worklist->first = block->next_waiting;
    return block;
}

static inline bool is_setup(Opcode op) {
    return opcode_operand(op) == OPERAND_HANDLER;
}

static inline bool has_target(Opcode op) {
    return opcode_is_jump(op) || is_setup(op);
}

static inline bool refers_to_cell(Opcode op) {
    return opcode_operand(op) == OPERAND_CELL || op == OP_LOAD_CLOSURE;
}

static inline bool has_line(const Instruction *instruction) {
    return instruction->at.line >= 0;
}

static inline void rewrite(Instruction *instruction, Opcode op, uint32_t arg) {
    instruction->op = op;
    instruction->arg = arg;
}

static inline void erase(Instruction *instruction) {
    rewrite(instruction, OP_NOP, 0);
}

static inline Instruction *block_end(const Block *block) {
    return block->instructions.items + block->instructions.count;
}

/* The opcode of the last instruction; an empty block acts like a NOP. */
static inline Opcode block_last_op(const Block *block) {
    return block->instructions.count ? block_end(block)[-1].op : OP_NOP;
}

/* The jump that ends the block, or NULL. */
static inline Instruction *block_jump(const Block *block) {
    return opcode_is_jump(block_last_op(block)) ? block_end(block) - 1 : NULL;
}

/* The block that this one falls through to, or NULL. */
static inline Block *block_successor(const Block *block) {
    return opcode_falls_through(block_last_op(block)) ? block->next : NULL;
}

static inline Block *block_skip_empty(Block *block) {
    while (block && !block->instructions.count)
        block = block->next;
    return block;
}

static inline bool block_has_line(const Block *block) {
    FOR_EACH (instruction, block->instructions)
        if (has_line(instruction))
            return true;
    return false;
}
