/* Instructions that need no operation of their own: each is a function that borrows its inputs from the
 * stack. If it fails, it leaves them there. */
#pragma once

#include "vm/interpreter/frame.h"
#include "vm/runtime.h"

/* `step->argument` is the instruction's, and `step->constant` the name that it stands for, if any. */
typedef Value GeneralFunction(Frame *frame, Value *inputs, const Step *step);

#define GENERAL(opcode, kind) GeneralFunction general_##opcode;
#include "vm/operations/general.def"
#undef GENERAL

#define INSTRUCTION(opcode)                                                                                  \
    Value general_##opcode(Frame *frame MAYBE_UNUSED, Value *inputs MAYBE_UNUSED,                            \
                           const Step *step MAYBE_UNUSED)

/* Like RAISED, for an exception whose traceback already has this frame. */
#define RERAISED EXHAUSTED

/* Raises the error for hand-made bytecode that gave an instruction a value that the compiler never would. */
COLD Value general_wrong_operand(const char *expected, Value found);

/* Raises the UnboundLocalError or NameError for an empty slot or cell. */
COLD Value general_raise_unbound(const Frame *frame, uint32_t slot);

/* The uncached forms of LOAD_NAME and STORE_NAME, or of their _GLOBAL twins if not `in_namespace`. */
Value general_load_name(Frame *frame, Value name, bool in_namespace);
bool general_store_name(Frame *frame, Value name, Value value, bool in_namespace);

/* Writes `before` items to `outputs`, last first. With an `after` that is not negative, a list of the middle
 * ones and `after` more follow. On failure it has written nothing that needs releasing. */
bool general_unpack(Value iterable, Value *outputs, ptrdiff_t before, ptrdiff_t after);

/* Makes the arguments of `callable(*positional, **keywords)`. It replaces the two values with what `call`
 * borrows from. `keywords` may be NULL. */
bool general_flatten_arguments(Value callable, Value *positional, Value *keywords, Arguments *call);
