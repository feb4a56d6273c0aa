/* The instruction sets of Python 3.7 to 3.15, as far as showing them takes. */
#pragma once

#include "compile/compile.h"

enum { OLDEST_DIALECT = 7, NEWEST_DIALECT = 15, DIALECT_SIZE = 256 };

typedef struct {
    char name[36]; /* empty for a number that is no opcode */
    OperandKind operand : 8;
    uint8_t index_shift; /* drops the flags of an operand that is an index */
    bool is_absolute;    /* for a jump */
    bool ends_flow;
    uint8_t caches;

    /* Outside 3.13, an operand is shown as forms[arg >> form_shift & form_mask], if there are any. Where it
     * refers to something, that takes the place of the "%". */
    uint8_t form_shift, form_mask, form_count;
    const char *const *forms;
    const char *cache_fields; /* a name for each cache entry, separated by commas */
} DialectOp;

/* DIALECT_SIZE rows, by opcode number. */
const DialectOp *dialect_ops(int minor);

/* The same as op->cache_fields, which 3.13's rows lack. */
const char *dialect_cache_fields(const DialectOp *op, int minor);

static inline bool dialect_is_jump(const DialectOp *op) {
    return op->operand == OPERAND_JUMP || op->operand == OPERAND_JUMP_BACK;
}
