/* 3.13's rows follow from the compiler's own table, and the others are generated. */
#include "disasm/dialect.h"

#define FORMS(shift, mask, ...)                                                                              \
    .form_shift = (shift), .form_mask = (mask), .forms = (const char *const[]){__VA_ARGS__},                 \
    .form_count = COUNT_OF(((const char *const[]){__VA_ARGS__}))
#define CACHES(count, fields) .caches = (count), .cache_fields = (fields)

static const DialectOp own_ops[OPCODE_LIMIT] = {
#define OPCODE(word, number, kind, pops, pushes, cache_count, flow, meaning)                                 \
    [number] = {#word, .operand = OPERAND_##kind, .ends_flow = OPCODE_FLOW_##flow == OPCODE_FLOW_ENDS,       \
                .caches = (cache_count)},
#include "compile/opcode_table.h"
#undef OPCODE
};

/* clang-format off */
static const DialectOp other_ops[NEWEST_DIALECT - OLDEST_DIALECT][DIALECT_SIZE] = {
    {
#include "generated/opcodes_3_7.h"
    }, {
#include "generated/opcodes_3_8.h"
    }, {
#include "generated/opcodes_3_9.h"
    }, {
#include "generated/opcodes_3_10.h"
    }, {
#include "generated/opcodes_3_11.h"
    }, {
#include "generated/opcodes_3_12.h"
    }, {
#include "generated/opcodes_3_14.h"
    }, {
#include "generated/opcodes_3_15.h"
    },
};
/* clang-format on */

const DialectOp *dialect_ops(int minor) {
    assert(minor >= OLDEST_DIALECT && minor <= NEWEST_DIALECT);
    return minor == PYTHON_MINOR ? own_ops : other_ops[minor - OLDEST_DIALECT - (minor > PYTHON_MINOR)];
}

const char *dialect_cache_fields(const DialectOp *op, int minor) {
    if (minor != PYTHON_MINOR)
        return op->cache_fields;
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
