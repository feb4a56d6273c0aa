/* Local slots: which loads may find theirs empty, and where cells go. */
#include "compile/optimize/passes.h"

/* The first slots are followed along every path, in one word. The rest are followed within a block only. */
typedef uint64_t SlotSet;
enum { TRACKED_SLOTS = 64 };

typedef enum { SLOT_UNTOUCHED, SLOT_BOUND, SLOT_UNBOUND } SlotEffect;

/* What is known of the operand's slot once the instruction has run without raising. */
static SlotEffect slot_effect(Opcode op) {
    switch (op) {
    case OP_STORE_FAST:
    case OP_LOAD_FAST:
    case OP_LOAD_FAST_CHECK:
        return SLOT_BOUND;
    case OP_DELETE_FAST:
    case OP_LOAD_FAST_AND_CLEAR:
    case OP_STORE_FAST_MAYBE_NULL:
        return SLOT_UNBOUND;
    default:
        return SLOT_UNTOUCHED;
    }
}

static void check_untracked_slots(Graph *graph) {
    const Block **bound_in = ARENA_NEW(graph->scratch, const Block *, graph->code->varnames.count);
    for (const Block *block = graph->entry; block; block = block->next) {
        FOR_EACH (instruction, block->instructions) {
            SlotEffect effect = slot_effect(instruction->op);
            if (effect == SLOT_UNTOUCHED || instruction->arg < TRACKED_SLOTS)
                continue;
            if (instruction->op == OP_LOAD_FAST && bound_in[instruction->arg] != block)
                instruction->op = OP_LOAD_FAST_CHECK;
            bound_in[instruction->arg] = effect == SLOT_BOUND ? block : NULL;
        }
    }
}

typedef struct {
    Graph *graph;
    Worklist waiting;
    SlotSet *unbound_on_entry; /* by block number: the slots that some path leaves empty */
} UnboundWalk;

static void reach_with_unbound(UnboundWalk *walk, Block *block, SlotSet unbound) {
    if (block && unbound & ~walk->unbound_on_entry[block->number]) {
        walk->unbound_on_entry[block->number] |= unbound;
        worklist_add(&walk->waiting, block);
    }
}

static void check_tracked_slots(UnboundWalk *walk, const Block *block) {
    SlotSet unbound = walk->unbound_on_entry[block->number];
    FOR_EACH (instruction, block->instructions) {
        if (instruction->handler.target != NO_HANDLER)
            reach_with_unbound(walk, walk->graph->blocks.items[instruction->handler.target], unbound);
        SlotEffect effect = slot_effect(instruction->op);
        if (effect == SLOT_UNTOUCHED || instruction->arg >= TRACKED_SLOTS)
            continue;
        SlotSet slot = (SlotSet)1 << instruction->arg;
        if (instruction->op == OP_LOAD_FAST && unbound & slot)
            instruction->op = OP_LOAD_FAST_CHECK;
        unbound = effect == SLOT_BOUND ? unbound & ~slot : unbound | slot;
    }
    reach_with_unbound(walk, block_successor(block), unbound);
    if (block_jump(block))
        reach_with_unbound(walk, graph_target(walk->graph, block_jump(block)), unbound);
}

static SlotSet slots_from(uint32_t first) {
    return first < TRACKED_SLOTS ? ~(SlotSet)0 << first : 0;
}

void pass_check_unbound_locals(Graph *graph) {
    const Code *code = graph->code;
    if (!code->varnames.count)
        return;
    if (code->varnames.count > TRACKED_SLOTS)
        check_untracked_slots(graph);
    UnboundWalk walk = {graph, {0}, ARENA_NEW(graph->scratch, SlotSet, graph->blocks.count)};
    walk.unbound_on_entry[graph->entry->number] =
        slots_from(code_parameter_count(code)) & ~slots_from(code->varnames.count);

    /* One sweep in layout order settles all but loops: until a block's turn, its mark keeps it from waiting.
     */
    for (Block *block = graph->entry; block; block = block->next)
        block->is_marked = true;
    for (Block *block = graph->entry; block; block = block->next) {
        block->is_marked = false;
        check_tracked_slots(&walk, block);
    }
    for (Block *block; (block = worklist_take(&walk.waiting));) {
        block->is_marked = false;
        check_tracked_slots(&walk, block);
    }
}

/* Points the operands of cells and free variables at their slots, and returns the names of the slots before
 * the free ones. A cell that is also in varnames stays there. */
static NameList give_cells_slots(Graph *graph) {
    const Code *code = graph->code;
    Pool slots = {0};
    FOR_EACH (name, code->varnames)
        pool_add(graph->scratch, &slots, *name);
    uint32_t *slot_of = ARENA_NEW(graph->scratch, uint32_t, code->cellvars.count + code->freevars.count);
    for (uint32_t i = 0; i < code->cellvars.count; i++)
        slot_of[i] = pool_add(graph->scratch, &slots, code->cellvars.items[i]);
    for (uint32_t i = 0; i < code->freevars.count; i++)
        slot_of[code->cellvars.count + i] = slots.entries.count + i;
    for (Block *block = graph->entry; block; block = block->next)
        FOR_EACH (instruction, block->instructions)
            if (refers_to_cell(instruction->op))
                instruction->arg = slot_of[instruction->arg];
    graph->cells_have_slots = true;
    return pool_names(&slots);
}

/* Also puts cellvars in the order of their slots. */
static void set_up_cells(Graph *graph, Block *prologue) {
    Code *code = graph->code;
    NameList slots = give_cells_slots(graph);
    if (code->freevars.count)
        graph_append(graph, prologue, OP_COPY_FREE_VARS, code->freevars.count, NO_SPAN);
    Pool cells = {0};
    FOR_EACH (name, code->cellvars)
        pool_add(graph->scratch, &cells, *name);
    code->cellvars.count = 0;
    for (uint32_t slot = 0; slot < slots.count; slot++) {
        if (pool_find(&cells, slots.items[slot]) != NOT_IN_POOL) {
            graph_append(graph, prologue, OP_MAKE_CELL, slot, NO_SPAN);
            code->cellvars.items[code->cellvars.count++] = slots.items[slot];
        }
    }
}

void pass_add_prologue(Graph *graph) {
    const Code *code = graph->code;
    Block prologue = {0};
    if (code->cellvars.count || code->freevars.count)
        set_up_cells(graph, &prologue);
    if (code->flags & (CODE_GENERATOR | CODE_COROUTINE | CODE_ASYNC_GENERATOR)) {
        Span at = {code->firstlineno, NO_POSITION, code->firstlineno, NO_POSITION};
        graph_append(graph, &prologue, OP_RETURN_GENERATOR, 0, at);
        graph_append(graph, &prologue, OP_POP_TOP, 0, at);
    }
    if (prologue.instructions.count) {
        graph_append_copy(graph, &prologue, graph->entry);
        graph->entry->instructions = prologue.instructions;
    }
}

void pass_lower_pseudo_instructions(Graph *graph) {
    for (Block *block = graph->entry; block; block = block->next) {
        FOR_EACH (instruction, block->instructions) {
            if (is_setup(instruction->op))
                erase(instruction);
            else if (instruction->op == OP_LOAD_CLOSURE)
                instruction->op = OP_LOAD_FAST;
            else if (instruction->op == OP_STORE_FAST_MAYBE_NULL)
                instruction->op = OP_STORE_FAST;
        }
    }
}
