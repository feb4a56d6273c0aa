/* Instructions of `yield from`, `await` and `async for`. */
#include "compile/compile.h"
#include "vm/interpreter/generator.h"
#include "vm/operations/general.h"

INSTRUCTION(GET_YIELD_FROM_ITER) {
    if (!is_exact(inputs[0], &coroutine_type))
        return iter_open(inputs[0]);
    if (!(frame_code(frame)->flags & (CODE_COROUTINE | CODE_ITERABLE_COROUTINE)))
        return raise_error(&TypeError, "cannot 'yield from' a coroutine object in a non-coroutine generator");
    return retain(inputs[0]);
}

/* The argument is 1 for the result of __aenter__ and 2 for that of __aexit__. */
INSTRUCTION(GET_AWAITABLE) {
    Value value = inputs[0];
    if (is_exact(value, &coroutine_type) && generator_delegate(AS(Generator, value)))
        return raise_error(&RuntimeError, "coroutine is being awaited already");
    Value awaitable = generator_awaitable_of(value);
    if (awaitable != RAISED || !step->argument || type_of(value)->slots.await)
        return awaitable;
    error_clear();
    return raise_error(&TypeError,
                       "'async with' received an object from %s that does not implement __await__: %T",
                       step->argument == 1 ? "__aenter__" : "__aexit__", value);
}

INSTRUCTION(GET_AITER) {
    UnarySlot open = type_of(inputs[0])->slots.async_iter;
    if (!open)
        return raise_error(&TypeError, "'async for' requires an object with __aiter__ method, got %T",
                           inputs[0]);
    OWNED Value iterator = open(inputs[0]);
    if (iterator != RAISED && !type_of(iterator)->slots.async_next)
        return raise_error(
            &TypeError, "'async for' received an object from __aiter__ that does not implement __anext__: %T",
            iterator);
    return value_move(&iterator);
}

INSTRUCTION(GET_ANEXT) {
    UnarySlot next = type_of(inputs[0])->slots.async_next;
    if (!next)
        return raise_error(&TypeError, "'async for' requires an iterator with __anext__ method, got %T",
                           inputs[0]);
    OWNED Value pending = next(inputs[0]);
    if (pending == RAISED || is_exact(inputs[0], &async_generator_type))
        return value_move(&pending);
    Value awaitable = generator_awaitable_of(pending);
    if (awaitable == RAISED)
        return raise_error_from_pending(&TypeError,
                                        "'async for' received an invalid object from __anext__: %T", pending);
    return awaitable;
}

/* Makes an exception on the stack pending again. */
static bool restore(Value exception) {
    if (!is_exception(exception)) {
        general_wrong_operand("raised exception", exception);
        return false;
    }
    error_restore_taking(retain(exception));
    return true;
}

INSTRUCTION(END_ASYNC_FOR) {
    if (!restore(inputs[1]))
        return RAISED;
    return error_catch(&StopAsyncIteration) ? NONE : RERAISED;
}

INSTRUCTION(END_SEND) {
    return retain(inputs[1]);
}

/* The stack has the delegate, the value that was to be sent, and what came out of throwing into it. */
INSTRUCTION(CLEANUP_THROW) {
    if (!restore(inputs[2]))
        return RAISED;
    Value returned = error_catch_stop_iteration();
    if (returned == RAISED)
        return RERAISED;
    replace_taking(&inputs[0], NONE);
    replace_taking(&inputs[1], returned);
    release(inputs[2]);
    return NONE;
}
