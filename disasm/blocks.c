/* Cuts a listing into basic blocks. Jumps are known by their names, which every version builds alike. */
#include "disasm/blocks.h"

typedef struct {
    EdgeKind kind;
    const char *label;
} Exit;

typedef struct {
    const char *part_of_name;
    Exit taken, not_taken;
} JumpMeaning;

static const JumpMeaning jump_meanings[] = {
    {"IF_TRUE", {EDGE_TRUE, "true"}, {EDGE_FALSE, "false"}},
    {"IF_FALSE", {EDGE_FALSE, "false"}, {EDGE_TRUE, "true"}},
    {"IF_NONE", {EDGE_TRUE, "None"}, {EDGE_FALSE, "not None"}},
    {"IF_NOT_NONE", {EDGE_FALSE, "not None"}, {EDGE_TRUE, "None"}},
    {"IF_NOT_EXC_MATCH", {EDGE_FALSE, "false"}, {EDGE_TRUE, "true"}},
    {"FOR_ITER", {EDGE_FALSE, "done"}, {EDGE_TRUE, "next"}},
    {"SEND", {EDGE_FALSE, "done"}, {EDGE_TRUE, "yields"}},
    {"SETUP_LOOP", {EDGE_PLAIN, "break"}, {EDGE_PLAIN, ""}},
    {"SETUP_", {EDGE_EXCEPTION, "exception"}, {EDGE_PLAIN, ""}},
    {"", {EDGE_PLAIN, ""}, {EDGE_PLAIN, ""}},
};

typedef struct {
    Arena *arena;
    const Listing *listing;
    Blocks blocks;
    uint32_t *block_of; /* for each step */
} Search;

/* From 3.14 on, END_ASYNC_FOR has an operand that points back, but it does not go there. */
static bool jumps(const Step *step) {
    return dialect_is_jump(step->op) && strcmp(step->op->name, "END_ASYNC_FOR") != 0;
}

static void find_starts(Search *search) {
    const Listing *listing = search->listing;
    bool *is_start = ARENA_NEW(search->arena, bool, listing->steps.count + 1);
    is_start[0] = true;
    for (uint32_t i = 0; i < listing->steps.count; i++) {
        const Step *step = &listing->steps.items[i];
        is_start[i + 1] |= jumps(step) || step->op->ends_flow;
        is_start[i] |= listing_label(listing, step->offset) != 0;
    }
    FOR_EACH (handler, listing->handlers)
        is_start[listing_step_at(listing, handler->start)] =
            is_start[listing_step_at(listing, handler->end)] = true;
    for (uint32_t i = 0; i < listing->steps.count; i++) {
        if (is_start[i])
            LIST_PUSH(search->arena, &search->blocks.starts, i);
        search->block_of[i] = search->blocks.starts.count - 1;
    }
    LIST_PUSH(search->arena, &search->blocks.starts, listing->steps.count);
}

static void add_edge(Search *search, uint32_t from, uint32_t step, Exit exit) {
    if (step < search->listing->steps.count)
        LIST_PUSH(search->arena, &search->blocks.edges,
                  (Edge){from, search->block_of[step], exit.kind, exit.label});
}

static void add_exits(Search *search, uint32_t block) {
    uint32_t next = search->blocks.starts.items[block + 1];
    const Step *last = &search->listing->steps.items[next - 1];
    const JumpMeaning *meaning = jump_meanings;
    while (!strstr(jumps(last) ? last->op->name : "", meaning->part_of_name))
        meaning++;
    if (!last->op->ends_flow)
        add_edge(search, block, next, meaning->not_taken);
    if (jumps(last))
        add_edge(search, block, listing_step_at(search->listing, last->target), meaning->taken);
}

/* Not every jump back is a loop: handlers lie at the end of the code, and return from there. A loop leads to
 * a block on the path by which a depth-first search has come. */
static void mark_loops(Arena *arena, const Blocks *blocks) {
    enum { UNSEEN, ON_PATH, DONE };
    uint8_t *states = ARENA_NEW(arena, uint8_t, blocks_count(blocks) + 1);
    uint32_t *next_edge = ARENA_NEW(arena, uint32_t, blocks_count(blocks) + 1);
    for (uint32_t i = blocks->edges.count; i--;)
        next_edge[blocks->edges.items[i].from] = i;
    LIST(uint32_t) path = {0};
    LIST_PUSH(arena, &path, 0);
    while (path.count) {
        uint32_t block = path.items[path.count - 1], index = next_edge[block]++;
        bool has_edge = index < blocks->edges.count && blocks->edges.items[index].from == block;
        states[block] = has_edge ? ON_PATH : DONE;
        if (!has_edge) {
            path.count--;
            continue;
        }
        Edge *edge = &blocks->edges.items[index];
        if (states[edge->to] == UNSEEN)
            LIST_PUSH(arena, &path, edge->to);
        else if (states[edge->to] == ON_PATH && edge->kind == EDGE_PLAIN && edge->to <= block)
            *edge = (Edge){block, edge->to, EDGE_LOOP, "loop"};
    }
}

Blocks blocks_find(Arena *arena, const Listing *listing) {
    Search search = {arena, listing, .block_of = ARENA_NEW(arena, uint32_t, listing->steps.count)};
    find_starts(&search);
    uint32_t handler = 0;
    for (uint32_t block = 0; block < blocks_count(&search.blocks); block++) {
        add_exits(&search, block);
        uint32_t offset = listing->steps.items[search.blocks.starts.items[block]].offset;
        const ExceptionEntry *entries = listing->handlers.items;
        while (handler < listing->handlers.count && entries[handler].end <= offset)
            handler++;
        if (handler < listing->handlers.count && entries[handler].start <= offset)
            add_edge(&search, block, listing_step_at(listing, entries[handler].target),
                     (Exit){EDGE_EXCEPTION, "exception"});
    }
    mark_loops(arena, &search.blocks);
    return search.blocks;
}
