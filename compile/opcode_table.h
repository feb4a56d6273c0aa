/* The instruction set of CPython 3.13, at its numbers. Define OPCODE, then include this file.
 *
 * OPCODE(name, number, operand, pops, pushes, caches, flow, meaning)
 *
 * `pops` and `pushes` may use `arg`. A value that an instruction only looks at counts in both, so `pops` is
 * the depth that it needs. `flow` is NEXT if the following instruction can run next, ENDS if it cannot, and
 * INTERNAL for what is never an Instruction. Numbers above 255 exist only inside the compiler. */

/* clang-format off */
OPCODE(CACHE,                      0,   NONE,               0,              0,              0, INTERNAL,
       "Reserves room for the interpreter's notes on the instruction before it.")
OPCODE(BEFORE_ASYNC_WITH,          1,   NONE,               1,              2,              0, NEXT,
       "Replaces a manager with its __aexit__ and the result of calling its __aenter__.")
OPCODE(BEFORE_WITH,                2,   NONE,               1,              2,              0, NEXT,
       "Replaces a manager with its __exit__ and the result of calling its __enter__.")
OPCODE(BINARY_SLICE,               4,   NONE,               3,              1,              0, NEXT,
       "Replaces container, start and stop with container[start:stop].")
OPCODE(BINARY_SUBSCR,              5,   NONE,               2,              1,              1, NEXT,
       "Replaces container and key with container[key].")
OPCODE(CHECK_EG_MATCH,             6,   NONE,               2,              2,              0, NEXT,
       "Splits an exception by an except* type into the rest and the match.")
OPCODE(CHECK_EXC_MATCH,            7,   NONE,               2,              2,              0, NEXT,
       "Replaces an except type with whether the exception below it matches.")
OPCODE(CLEANUP_THROW,              8,   NONE,               3,              2,              0, NEXT,
       "Turns a StopIteration thrown into a delegate into its value; raises anything else.")
OPCODE(DELETE_SUBSCR,              9,   NONE,               2,              0,              0, NEXT,
       "Pops container and key, and deletes container[key].")
OPCODE(END_ASYNC_FOR,              10,  NONE,               2,              0,              0, NEXT,
       "Ends an async for on StopAsyncIteration; raises anything else.")
OPCODE(END_FOR,                    11,  NONE,               1,              0,              0, NEXT,
       "Marks where a finished for loop lands, and drops the last item.")
OPCODE(END_SEND,                   12,  NONE,               2,              1,              0, NEXT,
       "Drops a finished delegate from under its result.")
OPCODE(EXIT_INIT_CHECK,            13,  NONE,               1,              0,              0, INTERNAL,
       "Checks that __init__ returned None.")
OPCODE(FORMAT_SIMPLE,              14,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with format(value).")
OPCODE(FORMAT_WITH_SPEC,           15,  NONE,               2,              1,              0, NEXT,
       "Replaces value and spec with format(value, spec).")
OPCODE(GET_AITER,                  16,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with its asynchronous iterator.")
OPCODE(RESERVED,                   17,  NONE,               0,              0,              0, INTERNAL,
       "Is never used.")
OPCODE(GET_ANEXT,                  18,  NONE,               1,              2,              0, NEXT,
       "Pushes the awaitable for an asynchronous iterator's next item.")
OPCODE(GET_ITER,                   19,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with iter(value).")
OPCODE(GET_LEN,                    20,  NONE,               1,              2,              0, NEXT,
       "Pushes the length of the top value.")
OPCODE(GET_YIELD_FROM_ITER,        21,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with the iterator that yield from delegates to.")
OPCODE(INTERPRETER_EXIT,           22,  NONE,               1,              0,              0, INTERNAL,
       "Returns from the interpreter to C.")
OPCODE(LOAD_ASSERTION_ERROR,       23,  NONE,               0,              1,              0, NEXT,
       "Pushes AssertionError, even if that name is rebound.")
OPCODE(LOAD_BUILD_CLASS,           24,  NONE,               0,              1,              0, NEXT,
       "Pushes the builtin that runs a class statement.")
OPCODE(LOAD_LOCALS,                25,  NONE,               0,              1,              0, NEXT,
       "Pushes the namespace of the running class or module.")
OPCODE(MAKE_FUNCTION,              26,  NONE,               1,              1,              0, NEXT,
       "Replaces a code object with a new function.")
OPCODE(MATCH_KEYS,                 27,  NONE,               2,              3,              0, NEXT,
       "Pushes the subject's values for a tuple of keys, or None if one is missing.")
OPCODE(MATCH_MAPPING,              28,  NONE,               1,              2,              0, NEXT,
       "Pushes whether the subject can match a mapping pattern.")
OPCODE(MATCH_SEQUENCE,             29,  NONE,               1,              2,              0, NEXT,
       "Pushes whether the subject can match a sequence pattern.")
OPCODE(NOP,                        30,  NONE,               0,              0,              0, NEXT,
       "Does nothing, but gives its line a place in the code.")
OPCODE(POP_EXCEPT,                 31,  NONE,               1,              0,              0, NEXT,
       "Pops the exception that was being handled before, and restores it.")
OPCODE(POP_TOP,                    32,  NONE,               1,              0,              0, NEXT,
       "Drops the top value.")
OPCODE(PUSH_EXC_INFO,              33,  NONE,               1,              2,              0, NEXT,
       "Starts handling the top exception, and saves the previous one under it.")
OPCODE(PUSH_NULL,                  34,  NONE,               0,              1,              0, NEXT,
       "Pushes the marker that says a call has no self argument.")
OPCODE(RETURN_GENERATOR,           35,  NONE,               0,              1,              0, NEXT,
       "Returns this frame as a generator or coroutine; pushes what is first sent to it.")
OPCODE(RETURN_VALUE,               36,  NONE,               1,              0,              0, ENDS,
       "Pops a value and returns it.")
OPCODE(SETUP_ANNOTATIONS,          37,  NONE,               0,              0,              0, NEXT,
       "Creates __annotations__ in the namespace if it is missing.")
OPCODE(STORE_SLICE,                38,  NONE,               4,              0,              0, NEXT,
       "Pops value, container, start and stop, and sets container[start:stop].")
OPCODE(STORE_SUBSCR,               39,  NONE,               3,              0,              1, NEXT,
       "Pops value, container and key, and sets container[key].")
OPCODE(TO_BOOL,                    40,  NONE,               1,              1,              3, NEXT,
       "Replaces a value with its truth.")
OPCODE(UNARY_INVERT,               41,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with ~value.")
OPCODE(UNARY_NEGATIVE,             42,  NONE,               1,              1,              0, NEXT,
       "Replaces a value with -value.")
OPCODE(UNARY_NOT,                  43,  NONE,               1,              1,              0, NEXT,
       "Replaces a bool with its opposite.")
OPCODE(WITH_EXCEPT_START,          44,  NONE,               4,              5,              0, NEXT,
       "Calls the saved __exit__ with the top exception, and pushes its answer.")
OPCODE(BINARY_OP,                  45,  BINARY,             2,              1,              1, NEXT,
       "Replaces two values with the result of an arithmetic or bitwise operator.")
OPCODE(BUILD_CONST_KEY_MAP,        46,  NUMBER,             arg + 1,        1,              0, NEXT,
       "Replaces n values and a tuple of their keys with a dict.")
OPCODE(BUILD_LIST,                 47,  NUMBER,             arg,            1,              0, NEXT,
       "Replaces n values with a list of them.")
OPCODE(BUILD_MAP,                  48,  NUMBER,             2 * arg,        1,              0, NEXT,
       "Replaces n pairs of key and value with a dict.")
OPCODE(BUILD_SET,                  49,  NUMBER,             arg,            1,              0, NEXT,
       "Replaces n values with a set of them.")
OPCODE(BUILD_SLICE,                50,  NUMBER,             2 + (arg == 3), 1,              0, NEXT,
       "Replaces two or three values with a slice.")
OPCODE(BUILD_STRING,               51,  NUMBER,             arg,            1,              0, NEXT,
       "Joins n strings into one.")
OPCODE(BUILD_TUPLE,                52,  NUMBER,             arg,            1,              0, NEXT,
       "Replaces n values with a tuple of them.")
OPCODE(CALL,                       53,  NUMBER,             arg + 2,        1,              3, NEXT,
       "Replaces a callable, self or NULL, and n arguments with the call's result.")
OPCODE(CALL_FUNCTION_EX,           54,  NUMBER,             3 + (arg & 1),  1,              0, NEXT,
       "Calls with a sequence of arguments and, if the operand is 1, a dict of keywords.")
OPCODE(CALL_INTRINSIC_1,           55,  INTRINSIC_1,        1,              1,              0, NEXT,
       "Applies one of the interpreter's own functions to the top value.")
OPCODE(CALL_INTRINSIC_2,           56,  INTRINSIC_2,        2,              1,              0, NEXT,
       "Applies one of the interpreter's own functions to the top two values.")
OPCODE(CALL_KW,                    57,  NUMBER,             arg + 3,        1,              0, NEXT,
       "Calls as CALL does; a tuple on top names the last arguments.")
OPCODE(COMPARE_OP,                 58,  COMPARE,            2,              1,              1, NEXT,
       "Replaces two values with the result of comparing them.")
OPCODE(CONTAINS_OP,                59,  NUMBER,             2,              1,              1, NEXT,
       "Replaces two values with `a in b`, or `a not in b` if the operand is 1.")
OPCODE(CONVERT_VALUE,              60,  CONVERSION,         1,              1,              0, NEXT,
       "Applies str, repr or ascii to the top value.")
OPCODE(COPY,                       61,  NUMBER,             arg,            arg + 1,        0, NEXT,
       "Pushes the nth value from the top again.")
OPCODE(COPY_FREE_VARS,             62,  NUMBER,             0,              0,              0, NEXT,
       "Copies the function's n closure cells into its last slots.")
OPCODE(DELETE_ATTR,                63,  NAME,               1,              0,              0, NEXT,
       "Pops an object and deletes its attribute.")
OPCODE(DELETE_DEREF,               64,  CELL,               0,              0,              0, NEXT,
       "Empties a cell.")
OPCODE(DELETE_FAST,                65,  LOCAL,              0,              0,              0, NEXT,
       "Unbinds a local variable.")
OPCODE(DELETE_GLOBAL,              66,  NAME,               0,              0,              0, NEXT,
       "Deletes a global variable.")
OPCODE(DELETE_NAME,                67,  NAME,               0,              0,              0, NEXT,
       "Deletes a name from the namespace.")
OPCODE(DICT_MERGE,                 68,  NUMBER,             arg + 4,        arg + 3,        0, NEXT,
       "Pops a mapping into a call's keywords, n down, and refuses repeated keys.")
OPCODE(DICT_UPDATE,                69,  NUMBER,             arg + 1,        arg,            0, NEXT,
       "Pops a mapping and updates the dict n down with it.")
OPCODE(ENTER_EXECUTOR,             70,  NUMBER,             0,              0,              0, INTERNAL,
       "Enters code that CPython has optimised.")
OPCODE(EXTENDED_ARG,               71,  NUMBER,             0,              0,              0, INTERNAL,
       "Gives the next instruction's operand eight more bits.")
OPCODE(FOR_ITER,                   72,  JUMP,               1,              2,              1, NEXT,
       "Pushes an iterator's next item, or jumps when it has none.")
OPCODE(GET_AWAITABLE,              73,  NUMBER,             1,              1,              0, NEXT,
       "Replaces a value with the iterator that await drives.")
OPCODE(IMPORT_FROM,                74,  NAME,               1,              2,              0, NEXT,
       "Pushes a name from the module on top.")
OPCODE(IMPORT_NAME,                75,  NAME,               2,              1,              0, NEXT,
       "Replaces a level and a from-list with the imported module.")
OPCODE(IS_OP,                      76,  NUMBER,             2,              1,              0, NEXT,
       "Replaces two values with `a is b`, or `a is not b` if the operand is 1.")
OPCODE(JUMP_BACKWARD,              77,  JUMP_BACK,          0,              0,              1, ENDS,
       "Jumps back, and lets signals and other threads run.")
OPCODE(JUMP_BACKWARD_NO_INTERRUPT, 78,  JUMP_BACK,          0,              0,              0, ENDS,
       "Jumps back without checking for signals.")
OPCODE(JUMP_FORWARD,               79,  JUMP,               0,              0,              0, ENDS,
       "Jumps ahead.")
OPCODE(LIST_APPEND,                80,  NUMBER,             arg + 1,        arg,            0, NEXT,
       "Pops a value and appends it to the list n down.")
OPCODE(LIST_EXTEND,                81,  NUMBER,             arg + 1,        arg,            0, NEXT,
       "Pops an iterable and extends the list n down with it.")
OPCODE(LOAD_ATTR,                  82,  ATTRIBUTE,          1,              1 + (arg & 1),  9, NEXT,
       "Replaces an object with its attribute, or with a method and its self for a call.")
OPCODE(LOAD_CONST,                 83,  CONST,              0,              1,              0, NEXT,
       "Pushes a constant.")
OPCODE(LOAD_DEREF,                 84,  CELL,               0,              1,              0, NEXT,
       "Pushes the value in a cell, a variable shared with inner functions.")
OPCODE(LOAD_FAST,                  85,  LOCAL,              0,              1,              0, NEXT,
       "Pushes a local variable that is known to be bound.")
OPCODE(LOAD_FAST_AND_CLEAR,        86,  LOCAL,              0,              1,              0, NEXT,
       "Pushes a local variable, or NULL, and unbinds it for a comprehension.")
OPCODE(LOAD_FAST_CHECK,            87,  LOCAL,              0,              1,              0, NEXT,
       "Pushes a local variable, or raises if it is unbound.")
OPCODE(LOAD_FAST_LOAD_FAST,        88,  LOCAL_PAIR,         0,              2,              0, NEXT,
       "Pushes two local variables.")
OPCODE(LOAD_FROM_DICT_OR_DEREF,    89,  CELL,               1,              1,              0, NEXT,
       "Replaces a namespace with a name's value in it, or else in its cell.")
OPCODE(LOAD_FROM_DICT_OR_GLOBALS,  90,  NAME,               1,              1,              0, NEXT,
       "Replaces a namespace with a name's value in it, the globals or the builtins.")
OPCODE(LOAD_GLOBAL,                91,  GLOBAL,             0,              1 + (arg & 1),  4, NEXT,
       "Pushes a global or builtin, then NULL if it is about to be called.")
OPCODE(LOAD_NAME,                  92,  NAME,               0,              1,              0, NEXT,
       "Pushes a name's value from the namespace, the globals or the builtins.")
OPCODE(LOAD_SUPER_ATTR,            93,  SUPER_ATTRIBUTE,    3,              1 + (arg & 1),  1, NEXT,
       "Replaces super, a class and self with an attribute found through super().")
OPCODE(MAKE_CELL,                  94,  CELL,               0,              0,              0, NEXT,
       "Wraps a slot's value in a new cell.")
OPCODE(MAP_ADD,                    95,  NUMBER,             arg + 2,        arg,            0, NEXT,
       "Pops key and value and adds them to the dict n down.")
OPCODE(MATCH_CLASS,                96,  NUMBER,             3,              1,              0, NEXT,
       "Replaces subject, class and keyword names with the matched attributes, or None.")
OPCODE(POP_JUMP_IF_FALSE,          97,  JUMP,               1,              0,              1, NEXT,
       "Pops a bool and jumps if it is False.")
OPCODE(POP_JUMP_IF_NONE,           98,  JUMP,               1,              0,              1, NEXT,
       "Pops a value and jumps if it is None.")
OPCODE(POP_JUMP_IF_NOT_NONE,       99,  JUMP,               1,              0,              1, NEXT,
       "Pops a value and jumps unless it is None.")
OPCODE(POP_JUMP_IF_TRUE,           100, JUMP,               1,              0,              1, NEXT,
       "Pops a bool and jumps if it is True.")
OPCODE(RAISE_VARARGS,              101, NUMBER,             arg,            0,              0, ENDS,
       "Raises the handled exception again (0), an exception (1), or one with a cause (2).")
OPCODE(RERAISE,                    102, NUMBER,             arg + 1,        arg,            0, ENDS,
       "Raises the top exception again; with an operand, as if from the offset saved n down.")
OPCODE(RETURN_CONST,               103, CONST,              0,              0,              0, ENDS,
       "Returns a constant.")
OPCODE(SEND,                       104, JUMP,               2,              2,              1, NEXT,
       "Sends the top value to a delegate and takes what it yields, or jumps with its result.")
OPCODE(SET_ADD,                    105, NUMBER,             arg + 1,        arg,            0, NEXT,
       "Pops a value and adds it to the set n down.")
OPCODE(SET_FUNCTION_ATTRIBUTE,     106, FUNCTION_ATTRIBUTE, 2,              1,              0, NEXT,
       "Gives a function the defaults, annotations or closure from under it.")
OPCODE(SET_UPDATE,                 107, NUMBER,             arg + 1,        arg,            0, NEXT,
       "Pops an iterable and updates the set n down with it.")
OPCODE(STORE_ATTR,                 108, NAME,               2,              0,              4, NEXT,
       "Pops value and object, and sets the object's attribute.")
OPCODE(STORE_DEREF,                109, CELL,               1,              0,              0, NEXT,
       "Pops a value into a cell.")
OPCODE(STORE_FAST,                 110, LOCAL,              1,              0,              0, NEXT,
       "Pops a value into a local variable.")
OPCODE(STORE_FAST_LOAD_FAST,       111, LOCAL_PAIR,         1,              1,              0, NEXT,
       "Pops a value into one local variable, then pushes another.")
OPCODE(STORE_FAST_STORE_FAST,      112, LOCAL_PAIR,         2,              0,              0, NEXT,
       "Pops two values into local variables.")
OPCODE(STORE_GLOBAL,               113, NAME,               1,              0,              0, NEXT,
       "Pops a value into a global variable.")
OPCODE(STORE_NAME,                 114, NAME,               1,              0,              0, NEXT,
       "Pops a value into the namespace of the running class or module.")
OPCODE(SWAP,                       115, NUMBER,             arg,            arg,            0, NEXT,
       "Exchanges the top value with the nth from the top.")
OPCODE(UNPACK_EX,                  116, NUMBER,             1,              (arg & 255) + (arg >> 8) + 1,0, NEXT,
       "Unpacks an iterable for targets of which one is starred.")
OPCODE(UNPACK_SEQUENCE,            117, NUMBER,             1,              arg,            1, NEXT,
       "Replaces an iterable with its n items, the first on top.")
OPCODE(YIELD_VALUE,                118, NUMBER,             1,              1,              0, NEXT,
       "Yields the top value, and replaces it with what is sent back.")
OPCODE(RESUME,                     149, NUMBER,             0,              0,              0, NEXT,
       "Marks where a frame starts, or goes on after a yield or await.")
OPCODE(JUMP,                       256, JUMP,               0,              0,              0, ENDS,
       "Becomes JUMP_FORWARD or JUMP_BACKWARD.")
OPCODE(JUMP_NO_INTERRUPT,          257, JUMP,               0,              0,              0, ENDS,
       "Becomes JUMP_FORWARD or JUMP_BACKWARD_NO_INTERRUPT.")
OPCODE(LOAD_CLOSURE,               258, LOCAL,              0,              1,              0, NEXT,
       "Pushes a cell itself; becomes LOAD_FAST.")
OPCODE(LOAD_METHOD,                259, NAME,               1,              2,              0, NEXT,
       "Becomes LOAD_ATTR for a call.")
OPCODE(LOAD_SUPER_METHOD,          260, NAME,               3,              2,              0, NEXT,
       "Becomes LOAD_SUPER_ATTR for a call on super(a, b).")
OPCODE(LOAD_ZERO_SUPER_ATTR,       261, NAME,               3,              2,              0, NEXT,
       "Becomes LOAD_SUPER_ATTR on super().")
OPCODE(LOAD_ZERO_SUPER_METHOD,     262, NAME,               3,              2,              0, NEXT,
       "Becomes LOAD_SUPER_ATTR for a call on super().")
OPCODE(POP_BLOCK,                  263, NONE,               0,              0,              0, NEXT,
       "Ends the reach of the innermost handler.")
OPCODE(SETUP_CLEANUP,              264, HANDLER,            0,              0,              0, NEXT,
       "Starts a handler that gets the offset and the exception.")
OPCODE(SETUP_FINALLY,              265, HANDLER,            0,              0,              0, NEXT,
       "Starts a handler that gets the exception.")
OPCODE(SETUP_WITH,                 266, HANDLER,            0,              0,              0, NEXT,
       "Starts a handler that drops the top value and gets the offset and the exception.")
OPCODE(STORE_FAST_MAYBE_NULL,      267, LOCAL,              1,              0,              0, NEXT,
       "Restores a variable after a comprehension; becomes STORE_FAST.")
/* clang-format on */
