/* Rewrites of an instruction together with its neighbour. None reaches across a block's end. */
#include "compile/optimize/passes.h"

/* `a, b = b, a` builds no tuple. */
static bool skip_packing(Instruction *build, Instruction *unpack) {
    uint32_t count = build->arg;
    if (unpack->op != OP_UNPACK_SEQUENCE || unpack->arg != count || count < 1 || count > 3)
        return false;
    erase(build);
    if (count == 1)
        erase(unpack);
    else
        unpack->op = OP_SWAP;
    return true;
}

/* The tree's folding has seen the tuples in the source, but not those of defaults and annotations. */
static void fold_tuple(Graph *graph, const Block *block, Instruction *build) {
    uint32_t count = build->arg;
    if (count > build - block->instructions.items)
        return;
    for (uint32_t back = 1; back <= count; back++)
        if ((build - back)->op != OP_LOAD_CONST)
            return;
    Arena *arena = &graph->optimizer->unit->arena;
    ConstantList members = {0};
    for (Instruction *load = build - count; load < build; load++) {
        LIST_PUSH(arena, &members, graph_constant(graph, load->arg));
        erase(load);
    }
    rewrite(build, OP_LOAD_CONST, graph_add_constant(graph, constant_tuple(arena, members)));
}

/* For an instruction that gives a bool, or can be told to with `flag`. */
static void absorb_to_bool(Instruction *first, Instruction *second, uint32_t flag) {
    if (second->op != OP_TO_BOOL)
        return;
    rewrite(second, first->op, first->arg | flag);
    erase(first);
}

static void rewrite_pair(Graph *graph, const Block *block, Instruction *first, Instruction *second) {
    switch (first->op) {
    case OP_BUILD_TUPLE:
        if (!skip_packing(first, second))
            fold_tuple(graph, block, first);
        break;
    case OP_STORE_FAST:
        if (second->op == OP_STORE_FAST && second->arg == first->arg && second->at.line == first->at.line)
            rewrite(first, OP_POP_TOP, 0);
        break;
    case OP_SWAP:
        if (first->arg == 1)
            erase(first);
        break;
    case OP_LOAD_GLOBAL:
        if (second->op == OP_PUSH_NULL && !(first->arg & 1)) {
            first->arg |= 1;
            erase(second);
        }
        break;
    case OP_COMPARE_OP:
        absorb_to_bool(first, second, COMPARE_TO_BOOL);
        break;
    case OP_IS_OP:
    case OP_CONTAINS_OP:
    case OP_TO_BOOL:
        absorb_to_bool(first, second, 0);
        break;
    case OP_UNARY_NOT: /* its operand is a bool already */
        if (second->op == OP_UNARY_NOT) {
            erase(first);
            erase(second);
        }
        absorb_to_bool(first, second, 0);
        break;
    default:
        break;
    }
}

/* Makes a jump to a jump go straight there. A NOP stays behind, so that neither line is lost. */
static bool thread_jump(Graph *graph, Block *block) {
    Instruction *jump = block_jump(block);
    if (!jump || jump->op == OP_FOR_ITER || jump->op == OP_SEND)
        return false;
    Instruction onward = graph_target(graph, jump)->instructions.items[0];
    bool is_conditional = opcode_falls_through(jump->op);
    bool can_follow = onward.op == OP_JUMP || (onward.op == OP_JUMP_NO_INTERRUPT && !is_conditional);
    if (!can_follow || onward.arg == jump->arg)
        return false;
    Opcode op = onward.op == OP_JUMP && !is_conditional ? OP_JUMP : jump->op;
    erase(jump);
    graph_append(graph, block, op, onward.arg, onward.at);
    return true;
}

void pass_rewrite_pairs(Graph *graph) {
    Instruction nothing = {.op = OP_NOP};
    for (Block *block = graph->entry; block; block = block->next) {
        const Instruction *end = block_end(block);
        bool has_swap = false;
        FOR_EACH (instruction, block->instructions) {
            rewrite_pair(graph, block, instruction, instruction + 1 < end ? instruction + 1 : &nothing);
            has_swap |= instruction->op == OP_SWAP;
        }
        while (thread_jump(graph, block))
            continue;
        if (has_swap)
            block_simplify_swaps(graph, block);
    }
}

/* The superinstruction for a pair, or NOP. */
static Opcode fused_opcode(Opcode first, Opcode second) {
    if (first == OP_LOAD_FAST && second == OP_LOAD_FAST)
        return OP_LOAD_FAST_LOAD_FAST;
    if (first == OP_STORE_FAST && second == OP_LOAD_FAST)
        return OP_STORE_FAST_LOAD_FAST;
    if (first == OP_STORE_FAST && second == OP_STORE_FAST)
        return OP_STORE_FAST_STORE_FAST;
    return OP_NOP;
}

void pass_fuse_instructions(Graph *graph) {
    enum { SLOT_BITS = 4 };
    for (Block *block = graph->entry; block; block = block->next) {
        for (Instruction *first = block->instructions.items; first + 1 < block_end(block); first++) {
            Instruction *second = first + 1;
            Opcode fused = fused_opcode(first->op, second->op);
            if (fused == OP_NOP || (first->arg | second->arg) >> SLOT_BITS)
                continue;
            if (has_line(first) && has_line(second) && first->at.line != second->at.line)
                continue;
            rewrite(first, fused, first->arg << SLOT_BITS | second->arg);
            erase(second);
        }
    }
    pass_remove_nops(graph);
}
