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

    /* Outside 3.13: indexes into the version's phrases. Pointers would have to be relocated at every start.
     */
    uint8_t form_shift, form_mask, form_count;
    uint16_t first_form, cache_fields;
} DialectOp;

/* DIALECT_SIZE rows, by opcode number. */
const DialectOp *dialect_ops(int minor);

/* How an operand is shown; for 3.13 this serves only jumps. Where it refers to something, that takes the
 * place of "%". */
const char *dialect_form(const DialectOp *op, int minor, uint32_t arg);

/* A name for each cache entry, separated by commas. */
const char *dialect_cache_fields(const DialectOp *op, int minor);

static inline bool dialect_is_jump(const DialectOp *op) {
    return op->operand == OPERAND_JUMP || op->operand == OPERAND_JUMP_BACK;
}
