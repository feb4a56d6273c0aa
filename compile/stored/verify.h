/* The verifier's inside, which its two halves and the stream's reader share. */
#pragma once

#include "compile/compile.h"

typedef struct {
    Unit *unit;
    Code *code;
    const Instruction *instructions;
    uint32_t count;
    NameList slots;
    const uint8_t *slot_kinds;
    bool *is_target; /* for each instruction: whether a jump or a handler leads to it */
    uint32_t *faulty;
} Verifier;

/* As code_verify. If the fault is in one instruction, `faulty` gets its index. */
const int32_t *verify_code(Unit *unit, Code *code, uint32_t *faulty);

static inline bool verify_holds_cell(const Verifier *verifier, uint32_t slot) {
    return verifier->slot_kinds[slot] & (SLOT_CELL | SLOT_FREE);
}

/* Fails the unit with a message about one instruction, and returns false. */
COLD PRINTF_LIKE(3) bool verify_fail(const Verifier *verifier, uint32_t index, const char *format, ...);

/* Follows every path through instructions whose operands are in range. Its result is code_verify's. */
const int32_t *verify_flow(const Verifier *verifier);
