/* The layout of a code object's bytes and of its line and exception tables. */
#pragma once

#include "compile/compile.h"

static inline uint32_t offset_after(uint32_t offset, Opcode op) {
    return offset + (1 + opcode_info[op].caches) * CODE_UNIT_SIZE;
}

/* Both tables hold numbers six bits to a byte, and mark the first byte of each entry. */
enum { VARINT_BITS = 6, VARINT_MASK = 63, VARINT_MORE = 64, ENTRY_START = 128 };

/* A line table entry starts with ENTRY_START | form << 3 | (code units - 1). */
enum { POSITION_FORM_SHIFT = 3, POSITION_MAX_UNITS = 8 };

typedef enum {
    POSITION_SHORT = 0,     /* plus column / 8: on the same line, with one more byte */
    POSITION_ONE_LINE = 10, /* plus a step of 0 to 2 lines, with a byte for each column */
    POSITION_NO_COLUMNS = 13,
    POSITION_LONG = 14,
    POSITION_NONE = 15,
} PositionForm;

/* `starts` holds the code unit at which each instruction begins, then the total. */
Text tables_write_positions(Arena *arena, const Code *code, const uint32_t *starts);
Text tables_write_handlers(Arena *arena, const Code *code, const uint32_t *starts);
