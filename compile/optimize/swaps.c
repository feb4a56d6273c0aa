/* Fewer SWAPs: a run of them is replaced by the shortest that has the same effect, and one that only reorders
 * values for some stores is replaced by reordering the stores. Pattern matching makes many of both. */
#include "compile/optimize/passes.h"

/* Where each value in the top `depth` places came from, after the swaps in a run. Place 0 is the top. */
static uint32_t *permutation_of(Arena *arena, const Instruction *first, const Instruction *last,
                                uint32_t depth) {
    uint32_t *origins = ARENA_NEW(arena, uint32_t, depth);
    for (uint32_t place = 0; place < depth; place++)
        origins[place] = place;
    for (; first <= last; first++) {
        if (first->op != OP_SWAP)
            continue;
        uint32_t top = origins[0];
        origins[0] = origins[first->arg - 1];
        origins[first->arg - 1] = top;
    }
    return origins;
}

/* Each cycle of the permutation is turned by passing its values through the top. The swaps are found last
 * first. A cycle that does not include the top takes one more swap, to put the top back. */
static void write_permutation(uint32_t *origins, uint32_t depth, Instruction *first, Instruction *last) {
    Instruction *out = last + 1;
    for (uint32_t start = 0; start < depth; start++) {
        if (origins[start] == start)
            continue;
        uint32_t place = start;
        do {
            if (place)
                rewrite(--out, OP_SWAP, place + 1);
            uint32_t origin = origins[place];
            origins[place] = place;
            place = origin;
        } while (place != start);
        if (start)
            rewrite(--out, OP_SWAP, start + 1);
    }
    while (out > first)
        erase(--out);
}

/* Returns the last instruction of the run, or `first` if it is the only swap there. */
static Instruction *shorten_run(Graph *graph, Instruction *first, const Instruction *end) {
    Instruction *last = first;
    uint32_t depth = first->arg, swaps = 1;
    while (last + 1 < end && (last[1].op == OP_SWAP || last[1].op == OP_NOP)) {
        last++;
        swaps += last->op == OP_SWAP;
        depth = last->arg > depth ? last->arg : depth;
    }
    if (swaps == 1)
        return first;
    write_permutation(permutation_of(graph->scratch, first, last, depth), depth, first, last);
    return last;
}

static bool is_store(const Instruction *instruction) {
    return instruction->op == OP_STORE_FAST || instruction->op == OP_STORE_FAST_MAYBE_NULL;
}

/* Whether it pops one value in a way that no program can time. */
static bool is_movable(const Instruction *instruction) {
    return is_store(instruction) || instruction->op == OP_POP_TOP;
}

static bool store_to_same_slot(const Instruction *left, const Instruction *right) {
    return is_store(left) && is_store(right) && left->arg == right->arg;
}

/* The movable instruction that comes next, NOPs aside, or NULL. With a `line`, it must not be left. */
static Instruction *next_movable(Instruction *instruction, const Instruction *end, int32_t line) {
    while (++instruction < end && (line < 0 || instruction->at.line == line))
        if (instruction->op != OP_NOP)
            return is_movable(instruction) ? instruction : NULL;
    return NULL;
}

/* SWAP 2, STORE_FAST a, STORE_FAST b is STORE_FAST b, STORE_FAST a. */
static bool swap_the_stores(Instruction *swap, const Instruction *end) {
    Instruction *near = next_movable(swap, end, NO_POSITION), *far = near;
    for (uint32_t place = 1; far && place < swap->arg; place++)
        far = next_movable(far, end, near->at.line);
    if (!far || store_to_same_slot(near, far))
        return false;
    for (const Instruction *between = near + 1; between < far; between++)
        if (store_to_same_slot(between, near) || store_to_same_slot(between, far))
            return false;
    Instruction moved = *near;
    *near = *far;
    *far = moved;
    erase(swap);
    return true;
}

/* Removing one swap can put the one before it next to its stores. */
static void swap_stores_backwards(const Block *block, Instruction *last) {
    for (Instruction *after = last + 1; after > block->instructions.items; after--) {
        Instruction *instruction = after - 1;
        if (instruction->op == OP_SWAP ? !swap_the_stores(instruction, block_end(block))
                                       : instruction->op != OP_NOP && !is_movable(instruction))
            return;
    }
}

void block_simplify_swaps(Graph *graph, Block *block) {
    FOR_EACH (instruction, block->instructions) {
        if (instruction->op == OP_SWAP) {
            instruction = shorten_run(graph, instruction, block_end(block));
            swap_stores_backwards(block, instruction);
        }
    }
}
