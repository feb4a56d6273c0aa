/* The passes over a flow graph. The table in optimize.c gives their order and says what each is for. */
#pragma once

#include "compile/optimize/graph.h"

/* stack.c */
void pass_assign_handlers(Graph *graph);
void pass_measure_stack(Graph *graph);

/* layout.c */
void pass_inline_exits(Graph *graph);
void pass_remove_unreachable(Graph *graph);
void pass_move_cold_blocks(Graph *graph);
void pass_direct_jumps(Graph *graph);

/* lines.c */
void pass_fill_in_lines(Graph *graph);

/* constants.c */
void pass_use_known_constants(Graph *graph);
void pass_remove_unused_constants(Graph *graph);

/* peephole.c */
void pass_rewrite_pairs(Graph *graph);
void pass_fuse_instructions(Graph *graph);

/* swaps.c */
void block_simplify_swaps(Graph *graph, Block *block);

/* tidy.c */
void pass_remove_dropped_values(Graph *graph);
void pass_remove_nops_and_jumps(Graph *graph);
void pass_remove_nops(Graph *graph);

/* locals.c */
void pass_check_unbound_locals(Graph *graph);
void pass_add_prologue(Graph *graph);
void pass_lower_pseudo_instructions(Graph *graph);
