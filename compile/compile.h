/* The compiler: code objects, how they are made from a tree, and their stored forms. */
#pragma once

#include "common/stage.h"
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

enum { CODE_UNIT_SIZE = 2 }; /* an opcode and eight bits of operand */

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

extern const Stage compile_stage;

/* Makes unit->code from unit->tree and unit->scope. Constants are folded in the tree itself. */
bool compile_unit(Unit *unit);

/* The view for --passes. It compiles the unit itself, and writes the folded tree and what each pass changed.
 */
bool compile_write_passes(Unit *unit, Writer *writer);

/* The name of each local slot. */
NameList code_slot_names(Arena *arena, const Code *code);

/* At the values that a .pyc file stores. A hidden variable is not among locals(). */
typedef enum { SLOT_HIDDEN = 0x10, SLOT_LOCAL = 0x20, SLOT_CELL = 0x40, SLOT_FREE = 0x80 } SlotKind;

/* A set of SlotKind for each local slot. */
const uint8_t *code_slot_kinds(Arena *arena, const Code *code);

static inline uint64_t code_parameter_count(const Code *code) {
    return (uint64_t)code->argcount + code->kwonlyargcount + !!(code->flags & CODE_VARARGS) +
           !!(code->flags & CODE_VARKEYWORDS);
}

/* The functions below work on one code object, and not on those among its constants. */

/* Fills in code->bytecode. Returns each instruction's byte offset, which is that of its opcode and not of
 * an EXTENDED_ARG before it, followed by the size of the code. */
const uint32_t *code_assemble(Arena *arena, Code *code);

/* Fills in code->instructions and returns their offsets as above, or fails the unit and returns NULL. */
const uint32_t *code_disassemble(Unit *unit, Code *code);

enum { UNREACHABLE = -1 };

enum { STACK_DEPTH_LIMIT = 1 << 24 };

/* Checks that the instructions are safe to run, and raises code->stacksize to what they need. Returns the
 * stack depth before each instruction, or UNREACHABLE for one that cannot run; on a fault it fails the unit
 * and returns NULL. In code that passes:
 *
 * - operands are in range, all paths to an instruction agree on the depth, and none runs off the end;
 * - a handler keeps only values that survive the instructions which it covers;
 * - a NULL on the stack reaches only a call's self, SWAP, POP_TOP or a store to a local;
 * - LOAD_FAST reads a bound slot, unless the slot is that of a cell or free variable;
 * - COPY_FREE_VARS and RETURN_GENERATOR run once, at the start, and only generators yield;
 * - FOR_ITER jumps to END_FOR and POP_TOP, and SEND to END_SEND.
 *
 * The types of values, cells among them, are for the interpreter to check. */
const int32_t *code_verify(Unit *unit, Code *code);

/* Reading a Bytecode's tables. A damaged table gives wrong answers, but is never read beyond its end. */

typedef struct {
    Text rest;
    int32_t line;
    uint32_t end_offset; /* of the bytes that `at` covers */
    Span at;
} PositionReader;

static inline PositionReader positions_open(Text line_table, int32_t firstlineno) {
    return (PositionReader){line_table, firstlineno, 0, NO_SPAN};
}

/* The position of the code at a byte offset, which must not be below the last one asked for. */
Span positions_at(PositionReader *reader, uint32_t offset);

/* In bytes. The end is not covered. */
typedef struct {
    uint32_t start, end, target;
    uint32_t depth;
    bool lasti;
} ExceptionEntry;

/* Takes the first entry off `table`, or returns false if it has no whole one. */
bool exception_table_next(Text *table, ExceptionEntry *entry);

/* Showing instructions. */

/* What the operands of a code object refer to. */
typedef struct {
    const Code *code;
    NameList slots;
    const char *file;
} OperandContext;

/* Appends what `dis` shows in brackets after an operand, if anything. Jumps are left to the caller. */
void code_describe_operand(Buffer *out, const OperandContext *context, OperandKind kind, uint32_t arg);
void code_describe_constant(Buffer *out, const Constant *constant, const char *file);

/* The name or names that an operand refers to, without dis's notes; otherwise as code_describe_operand. */
void code_resolve_operand(Buffer *out, const OperandContext *context, OperandKind kind, uint32_t arg);

/* An instruction as --rows shows it. */
typedef struct {
    Text op;
    uint32_t offset;
    int64_t arg;    /* as stored, or -1 */
    int64_t target; /* a jump's, as an offset, or -1 */
    Text operand;   /* resolved; empty if there is nothing to resolve */
    Span at;
} InstructionRow;

/* Writes a row's keys into an open mapping. */
void code_write_row(Writer *writer, const Code *code, const InstructionRow *row);

/* The view for --rows. */
bool code_write_rows(Unit *unit, Writer *writer);

/* Marshal data and .pyc files. */

enum { PYTHON_MINOR = 13, MARSHAL_DEPTH_LIMIT = 2000 };

/* Appends `constant`. Its code objects are assembled if need be, and get unit->file as their file name. */
bool marshal_write(Unit *unit, const Constant *constant, Buffer *out);

/* Takes one value off `bytes`, in the format of Python 3.minor, and copies what it needs to the unit's arena.
 * Code objects come with bytecode and no instructions; `file` gets the file name of the outermost. */
const Constant *marshal_read(Unit *unit, Text *bytes, int minor, Text *file);

typedef enum { PYC_TIMESTAMP = 0, PYC_UNCHECKED_HASH = 1, PYC_CHECKED_HASH = 3 } PycInvalidation;

typedef struct PycHeader {
    int minor; /* of the Python 3 that the file is for */
    PycInvalidation invalidation;
    uint64_t stamp; /* see pyc_timestamp and pyc_source_hash */

    /* Only in a header that has been read. */
    const char *path;
    const char *source_file; /* the code's co_filename */
} PycHeader;

static inline uint64_t pyc_timestamp(int64_t source_mtime, uint64_t source_size) {
    return source_size << 32 | (uint32_t)source_mtime;
}

/* importlib.util.source_hash of Python 3.minor. */
uint64_t pyc_source_hash(Text source, int minor);

typedef struct {
    Text bytes; /* padded as a unit's raw_source is */
    int64_t mtime;
} SourceFile;

/* Returns false unless `path` is a regular file that can be read. */
bool source_file_read(Arena *arena, const char *path, SourceFile *file);

/* What the header of a fresh .pyc file holds. */
uint64_t pyc_stamp(const SourceFile *source, PycInvalidation invalidation, int minor);

/* Appends unit->code as a file for Python 3.13. */
bool pyc_write(Unit *unit, PycInvalidation invalidation, uint64_t stamp, Buffer *out);

/* Sets unit->pyc and unit->code from a file of any known version. The code is not yet verified. */
bool pyc_read(Unit *unit, Text bytes);

/* Refuses what pyc_read has made unless it is for 3.13 and all its code passes code_verify. */
bool pyc_verify(Unit *unit);
