/* Code objects. They hold CPython's compact form; the interpreter translates one when it first runs. */
#pragma once

#include "common/constant.h"
#include "common/unit.h"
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
    struct Translation *translation; /* or NULL */
} CodeObject;

extern Type code_type;

/* Converts between the front stages' forms and the runtime's. The unit lends its arena and its file name. */
Value code_object_from_code(Unit *unit, struct Code *code);
Value code_value_from_constant(Unit *unit, const Constant *constant);

/* The source range of the instruction at a byte offset. Any part may be NO_POSITION. */
Span code_position(const CodeObject *code, int32_t offset);

/* Raises the unit's error as the exception that it names. */
Value code_raise_diagnostic(const Unit *unit);

/* Compiles source text, and issues its warnings. */
Value code_compile(Text source, Value filename, UnitOptions options);
