/* The state of a translation, and its model of the value stack.
 *
 * A stack slot is either held, which means that its own register has a reference, or deferred: its value is a
 * constant, or sits in another register, and no step has been spent on putting it there. Deferred slots are
 * filled when something needs them in place, and all of them before a jump or a label. */
#pragma once

#include "compile/compile.h"
#include "vm/interpreter/frame.h"

typedef struct {
    Register source; /* 0 for a constant */
    Value constant;  /* ABSENT stands for the bytecode's NULL */
} Deferred;

/* What may be done with the result of the last step. */
typedef enum { RESULT_FIXED, RESULT_MOVABLE, RESULT_DISCARDABLE } ResultUse;

typedef struct {
    Arena *arena;
    CodeObject *code;
    InstructionList instructions;
    const uint32_t *offsets;
    bool *is_label;
    uint32_t *first_step; /* of each instruction */
    uint32_t index;       /* of the current instruction */
    uint32_t local_count;

    uint32_t depth;
    uint32_t deferred_slots; /* a bit each */
    Deferred deferred[DEFERRABLE_SLOTS];

    LIST(Step) steps;
    LIST(Origin) origins;
    LIST(uint32_t) jumps;     /* the steps whose `jump` is still an instruction's index */
    uint32_t first_open_step; /* those before it are behind a label, and must not be changed */
    ResultUse last_result;
    int32_t entry; /* for the next step's Origin */
} Translator;

/* Adds a step whose origin has the stack as it is now. */
void translator_emit(Translator *translator, Operation operation, Step step);

/* The last step if it can still be changed, or NULL. */
Step *translator_open_step(Translator *translator);

/* In the functions below, position 1 is the top of the stack; 0 is the free slot above it. */

Register stack_home(const Translator *translator, uint32_t position);
/* NULL if the slot is held. */
const Deferred *stack_deferred(const Translator *translator, uint32_t position);

void stack_push_deferred(Translator *translator, Deferred value);
void stack_push_held(Translator *translator, uint32_t count);
void stack_pop(Translator *translator, uint32_t count);

/* Fills one slot, the top `count` slots, or all those below them. */
void stack_fill_at(Translator *translator, uint32_t position);
void stack_fill_top(Translator *translator, uint32_t count);
void stack_fill_below(Translator *translator, uint32_t count);

/* Makes the slot an operand of a step that is about to be emitted, and gives its register. A held slot adds
 * `owns` to the step's mode. */
Register stack_operand(Translator *translator, Step *step, uint32_t position, unsigned owns);

/* The same for the right operand, which may be a constant. */
void stack_right_operand(Translator *translator, Step *step, uint32_t position);

/* Emits a step that replaces `count` slots with its result. */
void stack_emit_result(Translator *translator, Operation operation, Step step, uint32_t count, ResultUse use);

/* STORE_FAST, POP_TOP, COPY and SWAP. */
void stack_store_local(Translator *translator, uint32_t slot);
void stack_discard(Translator *translator);
void stack_copy(Translator *translator, uint32_t position);
void stack_swap(Translator *translator, uint32_t position);

/* Translates the current instruction, and perhaps some after it, leaving `index` at the last of them. */
void translate_instruction(Translator *translator);
