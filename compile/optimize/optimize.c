/* The order of the passes. It shows in the result, so it is the order that gives CPython's code. */
#include "compile/optimize/journal.h"
#include "compile/optimize/passes.h"

typedef struct {
    const char *name;
    void (*run)(Graph *graph);
    enum { REQUIRED, OPTIONAL } need; /* --no-optimize leaves out the optional ones */
    const char *purpose;
} Pass;

static const Pass passes[] = {
    {"assign-handlers", pass_assign_handlers, REQUIRED, "note which handler covers each instruction"},
    {"inline-exits", pass_inline_exits, OPTIONAL, "replace a jump to a short exit with a copy of it"},
    {"remove-unreachable", pass_remove_unreachable, REQUIRED, "drop code that cannot run"},
    {"fill-in-lines", pass_fill_in_lines, REQUIRED, "give implicit code the position of what leads to it"},
    {"use-known-constants", pass_use_known_constants, OPTIONAL, "decide tests and returns of constants"},
    {"rewrite-pairs", pass_rewrite_pairs, OPTIONAL, "simplify neighbouring instructions and thread jumps"},
    {"remove-dropped-values", pass_remove_dropped_values, OPTIONAL, "drop values that are popped at once"},
    {"remove-unreachable", pass_remove_unreachable, OPTIONAL, "drop code that can no longer run"},
    {"remove-nops-and-jumps", pass_remove_nops_and_jumps, OPTIONAL,
     "drop what does nothing and holds no line"},
    {"remove-unused-constants", pass_remove_unused_constants, OPTIONAL,
     "renumber the constants still in use"},
    {"check-unbound-locals", pass_check_unbound_locals, REQUIRED, "check the loads that may find no value"},
    {"fuse-instructions", pass_fuse_instructions, OPTIONAL, "join pairs of local loads and stores"},
    {"move-cold-blocks", pass_move_cold_blocks, OPTIONAL, "lay out exception handlers last"},
    {"fill-in-lines", pass_fill_in_lines, OPTIONAL, "give new implicit code a position"},
    {"measure-stack", pass_measure_stack, REQUIRED, "find the depth of the stack and of each handler"},
    {"add-prologue", pass_add_prologue, REQUIRED, "make cells and generators, and give cells their slots"},
    {"lower-pseudo-instructions", pass_lower_pseudo_instructions, REQUIRED, "leave only real instructions"},
    {"remove-nops-and-jumps", pass_remove_nops_and_jumps, OPTIONAL, "drop what lowering left behind"},
    {"direct-jumps", pass_direct_jumps, REQUIRED, "choose forward and backward jumps"},
};

void optimize_draft(Optimizer *optimizer, const Draft *draft) {
    arena_reset(&optimizer->scratch);
    Graph graph = {
        .optimizer = optimizer,
        .scratch = &optimizer->scratch,
        .code = draft->code,
        .constants = draft->constants,
    };
    graph_build(&graph, draft);
    Journal *journal = optimizer->journal;
    if (journal)
        journal_start(journal, &graph);
    for (const Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if (pass->need == OPTIONAL && optimizer->unit->options.skip_optimizer)
            continue;
        pass->run(&graph);
        if (journal)
            journal_record(journal, &graph, pass->name, pass->purpose);
    }
    if (journal)
        journal_finish(journal, &graph);
    draft->code->instructions = graph_flatten(&graph, &optimizer->unit->arena);
    draft->code->consts = pool_constants(draft->constants);
}
