---
kind: code
format: 1
file: "handlers_and_lines_without_number.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["fetch"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - code:
      name: "fetch"
      qualname: "fetch"
      firstlineno: 1
      argcount: 2
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 12
      flags: [OPTIMIZED, NEWLOCALS, ASYNC_GENERATOR]
      names: ["get", "OSError", "print", "exceptions", "reset"]
      varnames: ["session", "urls", "s", "url", "error", "e"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RETURN_GENERATOR, at: [1, null, 1, null]}
      - {op: POP_TOP, at: [1, null, 1, null]}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0], catch: {to: L31, depth: 0, lasti: true}}
      - {op: LOAD_FAST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: BEFORE_ASYNC_WITH, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: GET_AWAITABLE, arg: 1, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L1, op: SEND, to: L2, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [2, 15, 2, 22], catch: {to: L10, depth: 3, lasti: false}}
      - {op: RESUME, arg: 3, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L1, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L2, op: END_SEND, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: STORE_FAST, arg: 2, at: [2, 26, 2, 27], catch: {to: L25, depth: 1, lasti: true}}
      - {op: LOAD_FAST, arg: 1, at: [3, 19, 3, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {op: GET_ITER, at: [3, 19, 3, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {label: L3, op: FOR_ITER, to: L7, at: [3, 19, 3, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {op: STORE_FAST, arg: 3, at: [3, 12, 3, 15], catch: {to: L25, depth: 1, lasti: true}}
      - {op: NOP, at: [4, 12, 9, 25]}
      - {op: LOAD_FAST, arg: 2, at: [5, 28, 5, 29], catch: {to: L12, depth: 2, lasti: false}}
      - {op: LOAD_ATTR, arg: 1, at: [5, 28, 5, 33], catch: {to: L12, depth: 2, lasti: false}}
      - {op: LOAD_FAST, arg: 3, at: [5, 34, 5, 37], catch: {to: L12, depth: 2, lasti: false}}
      - {op: CALL, arg: 1, at: [5, 28, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: GET_AWAITABLE, arg: 0, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: LOAD_CONST, arg: 0, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {label: L4, op: SEND, to: L5, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: YIELD_VALUE, arg: 1, at: [5, 22, 5, 38], catch: {to: L11, depth: 4, lasti: false}}
      - {op: RESUME, arg: 3, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L4, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {label: L5, op: END_SEND, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: CALL_INTRINSIC_1, arg: 4, at: [5, 16, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: YIELD_VALUE, arg: 0, at: [5, 16, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: RESUME, arg: 1, at: [5, 16, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: POP_TOP, at: [5, 16, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {label: L6, op: LOAD_FAST, arg: 2, at: [9, 16, 9, 17], catch: {to: L25, depth: 1, lasti: true}}
      - {op: LOAD_ATTR, arg: 9, at: [9, 16, 9, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {op: CALL, arg: 0, at: [9, 16, 9, 25], catch: {to: L25, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [9, 16, 9, 25], catch: {to: L25, depth: 1, lasti: true}}
      - {op: JUMP_BACKWARD, to: L3, at: [9, 16, 9, 25], catch: {to: L25, depth: 1, lasti: true}}
      - {label: L7, op: END_FOR, at: [3, 19, 3, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [3, 19, 3, 23], catch: {to: L25, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: CALL, arg: 2, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: GET_AWAITABLE, arg: 2, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L8, op: SEND, to: L9, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [2, 15, 2, 22], catch: {to: L24, depth: 2, lasti: false}}
      - {op: RESUME, arg: 3, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L8, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L9, op: END_SEND, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: RETURN_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L10, op: CLEANUP_THROW, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L2, at: [2, 15, 2, 22]}
      - {label: L11, op: CLEANUP_THROW, at: [5, 22, 5, 38], catch: {to: L12, depth: 2, lasti: false}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L5, at: [5, 22, 5, 38]}
      - {label: L12, op: PUSH_EXC_INFO, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: BUILD_LIST, arg: 0, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: COPY, arg: 2, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 2, at: [6, 20, 6, 27], catch: {to: L21, depth: 3, lasti: true}}
      - {op: CHECK_EG_MATCH, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: COPY, arg: 1, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: POP_JUMP_IF_NONE, to: L18, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: STORE_FAST, arg: 4, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 5, at: [7, 16, 7, 21], catch: {to: L17, depth: 6, lasti: true}}
      - {op: LOAD_FAST, arg: 4, at: [7, 34, 7, 39], catch: {to: L17, depth: 6, lasti: true}}
      - {op: LOAD_ATTR, arg: 6, at: [7, 34, 7, 50], catch: {to: L17, depth: 6, lasti: true}}
      - {op: GET_ITER, at: [7, 34, 7, 50], catch: {to: L17, depth: 6, lasti: true}}
      - {op: LOAD_FAST_AND_CLEAR, arg: 5, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: SWAP, arg: 2, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: BUILD_LIST, arg: 0, at: [7, 22, 7, 51], catch: {to: L15, depth: 10, lasti: false}}
      - {op: SWAP, arg: 2, at: [7, 22, 7, 51], catch: {to: L15, depth: 10, lasti: false}}
      - {op: GET_ITER, at: [7, 34, 7, 50], catch: {to: L15, depth: 10, lasti: false}}
      - {label: L13, op: FOR_ITER, to: L14, at: [7, 34, 7, 50], catch: {to: L15, depth: 10, lasti: false}}
      - {op: STORE_FAST_LOAD_FAST, arg: 85, at: [7, 29, 7, 30], catch: {to: L15, depth: 10, lasti: false}}
      - {op: LIST_APPEND, arg: 2, at: [7, 23, 7, 24], catch: {to: L15, depth: 10, lasti: false}}
      - {op: JUMP_BACKWARD, to: L13, at: [7, 23, 7, 24], catch: {to: L15, depth: 10, lasti: false}}
      - {label: L14, op: END_FOR, at: [7, 34, 7, 50], catch: {to: L15, depth: 10, lasti: false}}
      - {op: POP_TOP, at: [7, 34, 7, 50], catch: {to: L15, depth: 10, lasti: false}}
      - {op: JUMP_FORWARD, to: L16, at: [7, 34, 7, 50], catch: {to: L17, depth: 6, lasti: true}}
      - {label: L15, op: SWAP, arg: 2, at: null, catch: {to: L17, depth: 6, lasti: true}}
      - {op: POP_TOP, at: null, catch: {to: L17, depth: 6, lasti: true}}
      - {op: SWAP, arg: 2, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: STORE_FAST, arg: 5, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: RERAISE, arg: 0, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {label: L16, op: SWAP, arg: 2, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: STORE_FAST, arg: 5, at: [7, 22, 7, 51], catch: {to: L17, depth: 6, lasti: true}}
      - {op: CALL, arg: 1, at: [7, 16, 7, 52], catch: {to: L17, depth: 6, lasti: true}}
      - {op: POP_TOP, at: [7, 16, 7, 52], catch: {to: L17, depth: 6, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [7, 16, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: STORE_FAST, arg: 4, at: [7, 16, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: DELETE_FAST, arg: 4, at: [7, 16, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: LIST_APPEND, arg: 1, at: [7, 16, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: JUMP_FORWARD, to: L19, at: [7, 16, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {label: L17, op: LOAD_CONST, arg: 0, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: STORE_FAST, arg: 4, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: DELETE_FAST, arg: 4, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: LIST_APPEND, arg: 3, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: POP_TOP, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: LIST_APPEND, arg: 1, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: JUMP_FORWARD, to: L19, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {label: L18, op: POP_TOP, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {op: LIST_APPEND, arg: 1, at: [6, 12, 7, 52], catch: {to: L21, depth: 3, lasti: true}}
      - {label: L19, op: CALL_INTRINSIC_2, arg: 1, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: COPY, arg: 1, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: POP_JUMP_IF_NOT_NONE, to: L20, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: POP_TOP, at: null, catch: {to: L21, depth: 3, lasti: true}}
      - {op: POP_EXCEPT, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L6, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {label: L20, op: SWAP, arg: 2, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {op: POP_EXCEPT, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {op: RERAISE, arg: 0, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {label: L21, op: COPY, arg: 3, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {op: POP_EXCEPT, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L22, depth: 2, lasti: false}}
      - {label: L22, op: PUSH_EXC_INFO, at: null, catch: {to: L23, depth: 3, lasti: true}}
      - {op: LOAD_FAST, arg: 2, at: [9, 16, 9, 17], catch: {to: L23, depth: 3, lasti: true}}
      - {op: LOAD_ATTR, arg: 9, at: [9, 16, 9, 23], catch: {to: L23, depth: 3, lasti: true}}
      - {op: CALL, arg: 0, at: [9, 16, 9, 25], catch: {to: L23, depth: 3, lasti: true}}
      - {op: POP_TOP, at: [9, 16, 9, 25], catch: {to: L23, depth: 3, lasti: true}}
      - {op: RERAISE, arg: 0, at: [9, 16, 9, 25], catch: {to: L23, depth: 3, lasti: true}}
      - {label: L23, op: COPY, arg: 3, at: null, catch: {to: L25, depth: 1, lasti: true}}
      - {op: POP_EXCEPT, at: null, catch: {to: L25, depth: 1, lasti: true}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L25, depth: 1, lasti: true}}
      - {label: L24, op: CLEANUP_THROW, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L9, at: [2, 15, 2, 22]}
      - {label: L25, op: PUSH_EXC_INFO, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: WITH_EXCEPT_START, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: GET_AWAITABLE, arg: 2, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {label: L26, op: SEND, to: L28, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [2, 15, 2, 22], catch: {to: L27, depth: 6, lasti: false}}
      - {op: RESUME, arg: 3, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L26, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {label: L27, op: CLEANUP_THROW, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {label: L28, op: END_SEND, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: TO_BOOL, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: POP_JUMP_IF_TRUE, to: L29, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: RERAISE, arg: 2, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {label: L29, op: POP_TOP, at: [2, 15, 2, 22], catch: {to: L30, depth: 3, lasti: true}}
      - {op: POP_EXCEPT, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {op: RETURN_CONST, arg: 0, at: [2, 15, 2, 22], catch: {to: L31, depth: 0, lasti: true}}
      - {label: L30, op: COPY, arg: 3, at: null, catch: {to: L31, depth: 0, lasti: true}}
      - {op: POP_EXCEPT, at: null, catch: {to: L31, depth: 0, lasti: true}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L31, depth: 0, lasti: true}}
      - {label: L31, op: CALL_INTRINSIC_1, arg: 3, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 9, 25]}
  - {op: MAKE_FUNCTION, at: [1, 0, 9, 25]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 9, 25]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 9, 25]}
end: true
...
