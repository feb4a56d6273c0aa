/* The verifier's walk along every path, with the stack's depth, its NULLs and the unbound locals.
 *
 * The walk goes in runs, each from one target up to the next. What is known on entry to a target only ever
 * gets weaker, and the target is walked again when it does. To keep that state small, only the first 64
 * locals are followed from run to run; a later one counts as bound only in the run that stores it. CPython
 * reasons the same way, and emits LOAD_FAST_CHECK where that is not enough. */
#include "compile/stored/verify.h"

enum { FOLLOWED_LOCALS = 64 };

/* The stack positions that may hold NULL, highest first. Lists share their tails and never change. */
typedef struct NullList {
    int32_t position;
    const struct NullList *next;
} NullList;

typedef struct {
    int32_t depth;
    const NullList *nulls;
    uint64_t unbound; /* a bit for each followed local that may be */
} State;

typedef struct {
    State state;
    bool pending;
} Entry;

typedef struct {
    const Verifier *verifier;
    Arena *arena;
    int32_t *depths;
    Entry **entries; /* for each target that has been reached */
    LIST(uint32_t) pending;
    LIST(int32_t) scratch;
    uint32_t run; /* counts the runs, from 1 */
    uint32_t
        *bound_in_run; /* for each local that is not followed: the run in which it is known to be bound */
} Walk;

static const NullList *nulls_below(const NullList *nulls, int32_t depth) {
    while (nulls && nulls->position >= depth)
        nulls = nulls->next;
    return nulls;
}

static bool is_null_at(const NullList *nulls, int32_t position) {
    nulls = nulls_below(nulls, position + 1);
    return nulls && nulls->position == position;
}

static const NullList *prepend(Walk *walk, int32_t position, const NullList *next) {
    NullList *link = arena_allocate(walk->arena, sizeof *link);
    *link = (NullList){position, next};
    return link;
}

static const NullList *prepend_scratch(Walk *walk, const NullList *nulls) {
    while (walk->scratch.count)
        nulls = prepend(walk, walk->scratch.items[--walk->scratch.count], nulls);
    return nulls;
}

/* Returns `known` itself if `other` adds nothing to it. */
static const NullList *merge_nulls(Walk *walk, const NullList *known, const NullList *other) {
    const NullList *rest = known;
    bool grows = false;
    while (other && other != rest) {
        int32_t position = MAX(other->position, rest ? rest->position : -1);
        LIST_PUSH(walk->arena, &walk->scratch, position);
        grows |= !rest || rest->position != position;
        rest = nulls_below(rest, position);
        other = nulls_below(other, position);
    }
    if (!grows)
        walk->scratch.count = 0;
    return grows ? prepend_scratch(walk, rest) : known;
}

static const NullList *swap_nulls(Walk *walk, const NullList *nulls, int32_t top, int32_t other) {
    bool top_is_null = is_null_at(nulls, top), other_is_null = is_null_at(nulls, other);
    if (top_is_null == other_is_null)
        return nulls;
    if (other_is_null)
        LIST_PUSH(walk->arena, &walk->scratch, top);
    for (nulls = nulls_below(nulls, top); nulls && nulls->position > other; nulls = nulls->next)
        LIST_PUSH(walk->arena, &walk->scratch, nulls->position);
    if (top_is_null)
        LIST_PUSH(walk->arena, &walk->scratch, other);
    return prepend_scratch(walk, nulls_below(nulls, other));
}

static bool note_depth(const Walk *walk, uint32_t at, int64_t depth) {
    if (depth > STACK_DEPTH_LIMIT)
        return verify_fail(walk->verifier, at, "the stack would hold more than 2^24 values");
    Code *code = walk->verifier->code;
    code->stacksize = MAX(code->stacksize, depth);
    return true;
}

static bool reach(Walk *walk, uint32_t from, uint32_t target, State state) {
    Entry *entry = walk->entries[target];
    if (!entry) {
        entry = walk->entries[target] = ARENA_NEW(walk->arena, Entry, 1);
    } else if (entry->state.depth != state.depth) {
        return verify_fail(walk->verifier, from,
                           "it reaches instruction %u with a stack depth of %d, but another path has %d",
                           target, state.depth, entry->state.depth);
    } else {
        state.nulls = merge_nulls(walk, entry->state.nulls, state.nulls);
        state.unbound |= entry->state.unbound;
        if (state.nulls == entry->state.nulls && state.unbound == entry->state.unbound)
            return true;
    }
    if (!entry->pending)
        LIST_PUSH(walk->arena, &walk->pending, target);
    *entry = (Entry){state, true};
    return true;
}

/* How many of the values that an instruction needs are still in place if it raises. */
static int64_t surviving_inputs(const Instruction *instruction, StackUse use) {
    switch (instruction->op) {
    case OP_CHECK_EXC_MATCH:
    case OP_SEND:
        return 1;
    case OP_COPY:
    case OP_FOR_ITER:
    case OP_GET_ANEXT:
    case OP_GET_LEN:
    case OP_IMPORT_FROM:
    case OP_MATCH_KEYS:
    case OP_MATCH_MAPPING:
    case OP_MATCH_SEQUENCE:
    case OP_PUSH_EXC_INFO: /* which cannot raise */
    case OP_WITH_EXCEPT_START:
        return use.pops;
    case OP_DICT_MERGE:
    case OP_DICT_UPDATE:
    case OP_LIST_APPEND:
    case OP_LIST_EXTEND:
    case OP_MAP_ADD:
    case OP_RERAISE:
    case OP_SET_ADD:
    case OP_SET_UPDATE:
    case OP_SWAP:
    case OP_YIELD_VALUE: /* throw() puts None in the place of what was yielded */
        return use.pushes;
    default:
        return 0;
    }
}

static bool reach_handler(Walk *walk, uint32_t at, State state, StackUse use) {
    const Instruction *instruction = &walk->verifier->instructions[at];
    Handler handler = instruction->handler;
    int64_t surviving = state.depth - use.pops + surviving_inputs(instruction, use);
    if (handler.depth > surviving)
        return verify_fail(walk->verifier, at, "expected its handler's depth to be at most %d, but found %d",
                           (int)surviving, handler.depth);
    state.nulls = nulls_below(state.nulls, handler.depth);
    state.depth = handler.depth + handler.lasti + 1;
    return note_depth(walk, at, state.depth) && reach(walk, at, handler.target, state);
}

static bool is_unbound(const Walk *walk, const State *state, uint32_t slot) {
    return slot < FOLLOWED_LOCALS ? state->unbound >> slot & 1 : walk->bound_in_run[slot] != walk->run;
}

static void set_unbound(Walk *walk, State *state, uint32_t slot, bool unbound) {
    if (slot < FOLLOWED_LOCALS)
        state->unbound = (state->unbound & ~(UINT64_C(1) << slot)) | (uint64_t)unbound << slot;
    else
        walk->bound_in_run[slot] = unbound ? 0 : walk->run;
}

static void store(Walk *walk, State *state, uint32_t slot) {
    set_unbound(walk, state, slot, is_null_at(state->nulls, --state->depth));
    state->nulls = nulls_below(state->nulls, state->depth);
}

static bool load(const Walk *walk, uint32_t at, State *state, uint32_t slot) {
    state->depth++;
    return !is_unbound(walk, state, slot) || verify_holds_cell(walk->verifier, slot) ||
           verify_fail(walk->verifier, at, "'%s' may be unbound here, which takes LOAD_FAST_CHECK",
                       walk->verifier->slots.items[slot]->bytes);
}

/* Any instruction that does no more than replace some values with others. */
static bool replace_values(Walk *walk, uint32_t at, State *state, StackUse use) {
    const Instruction *instruction = &walk->verifier->instructions[at];
    Opcode op = instruction->op;
    int32_t base = state->depth - use.pops;
    /* These reach down to one value, past others that stay as they are. */
    bool reaches_down = opcode_operand(op) == OPERAND_NUMBER && op != OP_YIELD_VALUE;
    int32_t kept = base + (reaches_down ? surviving_inputs(instruction, use) : 0);
    int32_t self = op == OP_CALL || op == OP_CALL_KW || op == OP_CALL_FUNCTION_EX ? base + 1 : -1;
    int32_t container = op == OP_DICT_MERGE ? base + 3 : base;
    for (const NullList *null = state->nulls; null && null->position >= base; null = null->next) {
        int32_t position = null->position;
        if ((position >= kept || position == base || position == container) && position != self)
            return verify_fail(walk->verifier, at, "expected a value %d down the stack, but it may be NULL",
                               state->depth - position);
    }
    state->nulls = nulls_below(state->nulls, kept);
    state->depth = base + use.pushes;
    bool loads_for_call = operand_name_shift(opcode_operand(op)) > 0 && instruction->arg & 1;
    if (op == OP_PUSH_NULL || loads_for_call)
        state->nulls = prepend(walk, state->depth - 1, state->nulls);
    return true;
}

static bool apply(Walk *walk, uint32_t at, State *state, StackUse use) {
    uint32_t arg = walk->verifier->instructions[at].arg;
    switch (walk->verifier->instructions[at].op) {
    case OP_LOAD_FAST:
        return load(walk, at, state, arg);
    case OP_LOAD_FAST_LOAD_FAST:
        return load(walk, at, state, arg >> 4) && load(walk, at, state, arg & 15);
    case OP_STORE_FAST:
        store(walk, state, arg);
        return true;
    case OP_STORE_FAST_LOAD_FAST:
        store(walk, state, arg >> 4);
        return load(walk, at, state, arg & 15);
    case OP_STORE_FAST_STORE_FAST:
        store(walk, state, arg >> 4);
        store(walk, state, arg & 15);
        return true;
    case OP_LOAD_FAST_AND_CLEAR:
        state->nulls = prepend(walk, state->depth++, state->nulls);
        set_unbound(walk, state, arg, true);
        return true;
    case OP_LOAD_FAST_CHECK:
        set_unbound(walk, state, arg, false);
        state->depth++;
        return true;
    case OP_DELETE_FAST:
        set_unbound(walk, state, arg, true);
        return true;
    case OP_SWAP:
        state->nulls = swap_nulls(walk, state->nulls, state->depth - 1, state->depth - (int32_t)arg);
        return true;
    case OP_POP_TOP:
        state->nulls = nulls_below(state->nulls, --state->depth);
        return true;
    default:
        return replace_values(walk, at, state, use);
    }
}

static bool step(Walk *walk, uint32_t at, State *state) {
    const Instruction *instruction = &walk->verifier->instructions[at];
    StackUse use = opcode_stack_use(instruction->op, instruction->arg);
    if (instruction->op == OP_YIELD_VALUE && instruction->arg) /* it has its delegate under the value */
        use = (StackUse){2, 2};
    walk->depths[at] = state->depth;
    if (use.pops > state->depth)
        return verify_fail(walk->verifier, at, "expected a stack depth of at least %d, but found %d",
                           (int)use.pops, state->depth);
    if (instruction->handler.target != NO_HANDLER && !reach_handler(walk, at, *state, use))
        return false;
    return note_depth(walk, at, state->depth - use.pops + use.pushes) && apply(walk, at, state, use) &&
           (!opcode_is_jump(instruction->op) || reach(walk, at, instruction->arg, *state));
}

static bool walk_run(Walk *walk, uint32_t at) {
    const Verifier *verifier = walk->verifier;
    State state = walk->entries[at]->state;
    walk->entries[at]->pending = false;
    walk->run++;
    for (; step(walk, at, &state); at++) {
        if (!opcode_falls_through(verifier->instructions[at].op))
            return true;
        if (at + 1 == verifier->count)
            return verify_fail(verifier, at, "expected a return, raise or jump at the end of the code");
        if (verifier->is_target[at + 1])
            return reach(walk, at, at + 1, state);
    }
    return false;
}

const int32_t *verify_flow(const Verifier *verifier) {
    Arena *arena = &verifier->unit->arena;
    Walk walk = {.verifier = verifier,
                 .arena = arena,
                 .depths = arena_allocate(arena, verifier->count * sizeof(int32_t)),
                 .entries = ARENA_NEW(arena, Entry *, verifier->count),
                 .bound_in_run = ARENA_NEW(arena, uint32_t, verifier->slots.count)};
    memset(walk.depths, UNREACHABLE, verifier->count * sizeof(int32_t));
    uint64_t parameters = code_parameter_count(verifier->code);
    reach(&walk, 0, 0, (State){.unbound = parameters < FOLLOWED_LOCALS ? UINT64_MAX << parameters : 0});
    while (walk.pending.count)
        if (!walk_run(&walk, walk.pending.items[--walk.pending.count]))
            return NULL;
    return walk.depths;
}
