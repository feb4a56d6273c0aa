---
kind: code
format: 1
file: "with_is_left_by_break.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["f"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - code:
      name: "f"
      qualname: "f"
      firstlineno: 1
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 8
      flags: [OPTIMIZED, NEWLOCALS, COROUTINE]
      names: ["x", "a", "c"]
      varnames: ["b"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RETURN_GENERATOR, at: [1, null, 1, null]}
      - {op: POP_TOP, at: [1, null, 1, null]}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0], catch: {to: L21, depth: 0, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 0, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {op: TO_BOOL, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_JUMP_IF_FALSE, to: L6, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L1, op: LOAD_GLOBAL, arg: 2, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: BEFORE_WITH, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: STORE_FAST, arg: 0, at: [3, 18, 3, 19], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 4, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: BEFORE_ASYNC_WITH, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: GET_AWAITABLE, arg: 1, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {label: L2, op: SEND, to: L3, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [4, 23, 4, 24], catch: {to: L7, depth: 4, lasti: false}}
      - {op: RESUME, arg: 3, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L2, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {label: L3, op: END_SEND, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L9, depth: 2, lasti: true}}
      - {op: NOP, at: [5, 16, 5, 21], catch: {to: L9, depth: 2, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: CALL, arg: 2, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: GET_AWAITABLE, arg: 2, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {label: L4, op: SEND, to: L5, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [4, 23, 4, 24], catch: {to: L8, depth: 3, lasti: false}}
      - {op: RESUME, arg: 3, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L4, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {label: L5, op: END_SEND, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: CALL, arg: 2, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: RETURN_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L6, op: RETURN_CONST, arg: 0, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L7, op: CLEANUP_THROW, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L3, at: [4, 23, 4, 24]}
      - {label: L8, op: CLEANUP_THROW, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L5, at: [4, 23, 4, 24]}
      - {label: L9, op: PUSH_EXC_INFO, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: WITH_EXCEPT_START, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: GET_AWAITABLE, arg: 2, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {label: L10, op: SEND, to: L12, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [4, 23, 4, 24], catch: {to: L11, depth: 7, lasti: false}}
      - {op: RESUME, arg: 3, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L10, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {label: L11, op: CLEANUP_THROW, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {label: L12, op: END_SEND, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: TO_BOOL, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: POP_JUMP_IF_TRUE, to: L13, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: RERAISE, arg: 2, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {label: L13, op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L14, depth: 4, lasti: true}}
      - {op: POP_EXCEPT, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {op: JUMP_FORWARD, to: L15, at: [4, 23, 4, 24], catch: {to: L16, depth: 1, lasti: true}}
      - {label: L14, op: COPY, arg: 3, at: null, catch: {to: L16, depth: 1, lasti: true}}
      - {op: POP_EXCEPT, at: null, catch: {to: L16, depth: 1, lasti: true}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L16, depth: 1, lasti: true}}
      - {label: L15, op: NOP, at: [4, 23, 4, 24]}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: CALL, arg: 2, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: JUMP_FORWARD, to: L19, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L16, op: PUSH_EXC_INFO, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {op: WITH_EXCEPT_START, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {op: TO_BOOL, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {op: POP_JUMP_IF_TRUE, to: L17, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {op: RERAISE, arg: 2, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {label: L17, op: POP_TOP, at: [3, 13, 3, 14], catch: {to: L18, depth: 3, lasti: true}}
      - {op: POP_EXCEPT, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {op: JUMP_FORWARD, to: L19, at: [3, 13, 3, 14], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L18, op: COPY, arg: 3, at: null, catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_EXCEPT, at: null, catch: {to: L21, depth: 0, lasti: true}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L21, depth: 0, lasti: true}}
      - {label: L19, op: LOAD_GLOBAL, arg: 0, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {op: TO_BOOL, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {op: POP_JUMP_IF_FALSE, to: L20, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD, to: L1, at: [2, 10, 2, 11]}
      - {label: L20, op: RETURN_CONST, arg: 0, at: [2, 10, 2, 11], catch: {to: L21, depth: 0, lasti: true}}
      - {label: L21, op: CALL_INTRINSIC_1, arg: 3, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 5, 21]}
  - {op: MAKE_FUNCTION, at: [1, 0, 5, 21]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 5, 21]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 5, 21]}
end: true
...
