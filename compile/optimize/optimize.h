/* From instructions as they were generated to a finished code object. */
#pragma once

#include "compile/compile.h"
#include "compile/intern.h"
#include "compile/pool.h"

/* One code object as the generator leaves it.
 *
 * Its instructions may be pseudo-instructions. The operand of a jump or SETUP_ is an index into `labels`, and
 * none has a handler yet. A cell's operand counts through code->cellvars and then code->freevars. */
typedef struct {
    Code *code;                   /* complete but for instructions, consts and stacksize */
    InstructionList instructions; /* rewritten in place */
    const uint32_t *labels;       /* the index of the instruction at each */
    Pool *constants;
} Draft;

/* What the drafts of one unit share. */
typedef struct {
    Unit *unit;
    ConstantTable constants;
    Arena scratch;           /* reset for each draft */
    struct Journal *journal; /* or NULL */
} Optimizer;

/* Completes draft->code. */
void optimize_draft(Optimizer *optimizer, const Draft *draft);
