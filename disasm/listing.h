/* One code object's bytes, decoded for showing. They may be another version's, and then are unverified: any
 * opcode, operand or target can be wrong. */
#pragma once

#include "disasm/dialect.h"
#include "disasm/disasm.h"

typedef LIST(Code *) CodeList;

/* The code objects that the options select, in the order in which dis prints them. */
CodeList listing_select(Unit *unit, const ViewOptions *options);

enum { NO_TARGET = -1 };

typedef struct {
    const DialectOp *op;
    uint32_t offset, arg;
    int64_t target; /* a jump's, as an offset */
    Span at;
    bool is_prefix; /* an EXTENDED_ARG */
} Step;

typedef struct {
    int minor;
    OperandContext operands;
    NameList cells; /* what OPERAND_CELL counts in, which before 3.11 is not the slots */
    LIST(Step) steps;
    LIST(ExceptionEntry) handlers;
    uint32_t size;    /* in bytes */
    uint32_t *labels; /* for each code unit and the end: a number from 1, or 0 */
    uint32_t label_count;
} Listing;

static inline int listing_version(const Unit *unit) {
    return unit->pyc ? unit->pyc->minor : PYTHON_MINOR;
}

/* The listing lives in `arena`, which a view resets for each code object. */
Listing listing_decode(Arena *arena, const Unit *unit, const Code *code);

static inline uint32_t listing_label(const Listing *listing, int64_t offset) {
    return offset >= 0 && offset <= listing->size ? listing->labels[offset / CODE_UNIT_SIZE] : 0;
}

/* The index of the first step at or after the offset. */
uint32_t listing_step_at(const Listing *listing, int64_t offset);

void listing_append_name(Buffer *out, const Listing *listing, const Step *step);

/* What dis shows in brackets, if anything. */
void listing_describe(Buffer *out, const Listing *listing, const Step *step);

/* The same without notes such as "+ NULL", and nothing for a jump. */
void listing_resolve(Buffer *out, const Listing *listing, const Step *step);

/* The operand for views with no room for both its number and its meaning: a jump's label, or what dis shows
 * in brackets, or else the number. A code object is shown by its name alone. */
void listing_summarize(Buffer *out, const Listing *listing, const Step *step);
