/* The compiler: code objects, how they are made from a tree, and their stored forms. */
#pragma once

#include "common/constant.h"
#include "common/unit.h"
#include "compile/opcode.h"

#define CODE_FLAGS(FLAG)                                                                                     \
    FLAG(OPTIMIZED, 0x1)                                                                                     \
    FLAG(NEWLOCALS, 0x2)                                                                                     \
    FLAG(VARARGS, 0x4)                                                                                       \
    FLAG(VARKEYWORDS, 0x8)                                                                                   \
    FLAG(NESTED, 0x10)                                                                                       \
    FLAG(GENERATOR, 0x20)                                                                                    \
    FLAG(NOFREE, 0x40)                                                                                       \
    FLAG(COROUTINE, 0x80)                                                                                    \
    FLAG(ITERABLE_COROUTINE, 0x100)                                                                          \
    FLAG(ASYNC_GENERATOR, 0x200)                                                                             \
    FLAG(FUTURE_BARRY_AS_BDFL, 0x400000)                                                                     \
    FLAG(FUTURE_ANNOTATIONS, 0x1000000)

enum {
#define FLAG(name, bit) CODE_##name = (bit),
    CODE_FLAGS(FLAG)
#undef FLAG
};

/* Where an exception raised by an instruction goes. */
typedef struct {
    int32_t target; /* an instruction index, or NO_HANDLER */
    uint32_t depth : 31;
    uint32_t lasti : 1;
} Handler;

enum { NO_HANDLER = -1 };

/* EXTENDED_ARG and caches never appear as instructions: assembly derives them. */
typedef struct {
    Opcode op;
    uint32_t arg; /* for a jump, the index of its target */
    Span at;
    Handler handler;
} Instruction;

typedef LIST(Instruction) InstructionList;

/* Instructions as CPython stores them: co_code, co_linetable and co_exceptiontable. */
typedef struct {
    Text code, line_table, exception_table;
} Bytecode;

/* Local slots are `varnames`, then the `cellvars` not among them, then `freevars`. */
typedef struct Code {
    const Name *name, *qualname;
    int32_t firstlineno;
    uint32_t argcount, posonlyargcount, kwonlyargcount;
    uint32_t stacksize;
    uint32_t flags;
    NameList names, varnames, cellvars, freevars;
    ConstantList consts;
    InstructionList instructions; /* empty in code read from a .pyc, until code_disassemble */
    Bytecode bytecode;            /* empty in other code, until code_assemble */
} Code;

/* Makes unit->code from unit->tree and unit->scope. */
bool compile_unit(Unit *unit);

/* The name of each local slot. */
NameList code_slot_names(Arena *arena, const Code *code);

/* The functions below work on one code object, and not on those among its constants. */

/* Fills in code->bytecode. Returns each instruction's byte offset, which is that of its opcode and not of
 * an EXTENDED_ARG before it, followed by the size of the code. */
const uint32_t *code_assemble(Arena *arena, Code *code);

/* Fills in code->instructions and returns their offsets as above, or fails the unit and returns NULL. */
const uint32_t *code_disassemble(Unit *unit, Code *code);

enum { UNREACHABLE = -1 };

/* Checks that the instructions are safe to run: operand ranges, jumps, handlers and the stack on every path.
 * Raises code->stacksize to what they need. Returns the stack depth before each instruction, or UNREACHABLE
 * for one that cannot run; on a fault it fails the unit and returns NULL. */
const int32_t *code_verify(Unit *unit, Code *code);
