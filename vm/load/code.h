/* Code objects. They hold CPython's compact form; the interpreter translates one when it first runs. */
#pragma once

#include "common/constant.h"
#include "common/stage.h"
#include "vm/core/type.h"

typedef struct {
    Object object;
    Value name, qualname, filename;
    Value consts, names, varnames, cellvars, freevars; /* tuples, whose names are interned */
    Value slot_names; /* varnames, then the cellvars not among them, then freevars */
    Value bytecode, line_table, exception_table; /* bytes */
    int32_t first_line;
    uint32_t flags, stack_size;
    uint32_t argument_count, positional_only_count, keyword_only_count;
    struct Translation *translation;     /* the one to run, or NULL */
    struct Translation *translations[2]; /* the fast one and the observed one, each if it has been made */
} CodeObject;

extern Type code_type;

/* The source range of the instruction at a byte offset. Any part may be NO_POSITION. */
Span code_position(const CodeObject *code, int32_t offset);

/* Changes its file name, and that of the code inside it from the same file. */
void code_move_to_file(CodeObject *code, Value filename);

/* Between the front stages' forms and the runtime's: convert.c */

Value code_from_unit(Unit *unit, Value filename);
Value code_value_from_constant(Unit *unit, const Constant *constant, Value filename);

/* Sets slot_names from the other names. */
void code_name_slots(CodeObject *object);

/* Enough of the other direction to disassemble and verify: every constant is None. */
struct Code *code_object_outline(Unit *unit, const CodeObject *object);

/* Running the front stages: source.c */

/* Declares a unit that is freed when it goes out of scope. */
#define SCOPED_UNIT(name) __attribute__((cleanup(unit_free))) Unit name = {0}

/* Issues the unit's warnings, and raises its error as the exception that it names. False if anything is
 * raised. */
bool code_raise_diagnostics(const Unit *unit);

bool code_name_unit(Unit *unit, Value filename);

/* Gives the unit a copy of the source, and runs the stages up to `target`, with their diagnostics. */
bool code_run_stages(Unit *unit, Text source, Value filename, const Stage *target);

Value code_compile(Text source, Value filename, UnitOptions options);
