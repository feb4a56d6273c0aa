/* Running code, and looking at the code that is running. */
#pragma once

#include "vm/interpreter/function.h"

typedef struct Frame Frame;

/* Runs a module or class body, or what exec and eval are given. `closure` may be ABSENT. */
Value interpreter_run_code(Value code, Value globals, Value locals, Value closure);

/* Runs a class body's function with `namespace` as its locals. */
Value interpreter_run_body(Value function, Value namespace);

/* vm.frame is the innermost frame. */
Frame *frame_caller(const Frame *frame); /* or NULL */
Function *frame_function(const Frame *frame);
int32_t frame_line(const Frame *frame);
Value frame_object(Frame *frame);
Value frame_locals(Frame *frame); /* as locals() */

/* What `super()` with no arguments stands for, borrowed. */
bool frame_super_arguments(Frame *frame, Value *type, Value *self);

extern Type frame_type;

Frame *frame_of_object(Value frame_object);

extern Type generator_type, coroutine_type, async_generator_type;
