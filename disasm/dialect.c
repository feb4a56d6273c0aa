/* 3.13's rows follow from the compiler's own table, and the others are generated. */
#include "disasm/dialect.h"

typedef char Phrase[64];

#define FORMS(shift, mask, first, count)                                                                     \
    .form_shift = (shift), .form_mask = (mask), .first_form = (first), .form_count = (count)
#define CACHES(count, fields) .caches = (count), .cache_fields = (fields)

#include "generated/opcodes_3_10.h"
#include "generated/opcodes_3_11.h"
#include "generated/opcodes_3_12.h"
#include "generated/opcodes_3_14.h"
#include "generated/opcodes_3_15.h"
#include "generated/opcodes_3_7.h"
#include "generated/opcodes_3_8.h"
#include "generated/opcodes_3_9.h"

static const DialectOp own_ops[OPCODE_LIMIT] = {
#define OPCODE(word, number, kind, pops, pushes, cache_count, flow, meaning)                                 \
    [number] = {#word, .operand = OPERAND_##kind, .ends_flow = OPCODE_FLOW_##flow == OPCODE_FLOW_ENDS,       \
                .caches = (cache_count)},
#include "compile/opcode_table.h"
#undef OPCODE
};

static const struct {
    const DialectOp *ops;
    const Phrase *phrases;
} dialects[NEWEST_DIALECT + 1] = {
    [7] = {ops_3_7, phrases_3_7},    [8] = {ops_3_8, phrases_3_8},    [9] = {ops_3_9, phrases_3_9},
    [10] = {ops_3_10, phrases_3_10}, [11] = {ops_3_11, phrases_3_11}, [12] = {ops_3_12, phrases_3_12},
    [13] = {own_ops, NULL},          [14] = {ops_3_14, phrases_3_14}, [15] = {ops_3_15, phrases_3_15},
};

const DialectOp *dialect_ops(int minor) {
    assert(minor >= OLDEST_DIALECT && minor <= NEWEST_DIALECT);
    return dialects[minor].ops;
}

const char *dialect_form(const DialectOp *op, int minor, uint32_t arg) {
    uint32_t index = arg >> op->form_shift & op->form_mask;
    if (index < op->form_count)
        return dialects[minor].phrases[op->first_form + index];
    return op->operand == OPERAND_NUMBER ? "" : dialect_is_jump(op) ? "to %" : "%";
}

const char *dialect_cache_fields(const DialectOp *op, int minor) {
    if (minor != PYTHON_MINOR)
        return dialects[minor].phrases[op->cache_fields];
    switch (op - own_ops) {
    case OP_CALL:
        return "counter,func_version,";
    case OP_LOAD_ATTR:
        return "counter,version,,keys_version,,descr,,,";
    case OP_LOAD_GLOBAL:
        return "counter,index,module_keys_version,builtin_keys_version";
    case OP_STORE_ATTR:
        return "counter,version,,index";
    case OP_TO_BOOL:
        return "counter,version,";
    default:
        return "counter";
    }
}
