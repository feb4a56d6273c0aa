---
kind: code
format: 1
file: "generators_guard_stop_iteration.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["f", "g", "h"]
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
      stacksize: 3
      flags: [OPTIMIZED, NEWLOCALS, GENERATOR]
      names: ["x"]
      varnames: []
      cellvars: []
      freevars: []
      consts: [null, 1]
      instructions:
      - {op: RETURN_GENERATOR, at: [1, null, 1, null]}
      - {op: POP_TOP, at: [1, null, 1, null]}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0], catch: {to: L4, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 1, at: [2, 10, 2, 11], catch: {to: L4, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 0, at: [2, 4, 2, 11], catch: {to: L4, depth: 0, lasti: true}}
      - {op: RESUME, arg: 5, at: [2, 4, 2, 11], catch: {to: L4, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [2, 4, 2, 11], catch: {to: L4, depth: 0, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 0, at: [3, 15, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: GET_YIELD_FROM_ITER, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {label: L1, op: SEND, to: L2, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [3, 4, 3, 16], catch: {to: L3, depth: 2, lasti: false}}
      - {op: RESUME, arg: 2, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L1, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {label: L2, op: END_SEND, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: RETURN_CONST, arg: 0, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {label: L3, op: CLEANUP_THROW, at: [3, 4, 3, 16], catch: {to: L4, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L2, at: [3, 4, 3, 16]}
      - {label: L4, op: CALL_INTRINSIC_1, arg: 3, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - code:
      name: "g"
      qualname: "g"
      firstlineno: 4
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 4
      flags: [OPTIMIZED, NEWLOCALS, ASYNC_GENERATOR]
      names: ["y"]
      varnames: ["x"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RETURN_GENERATOR, at: [4, null, 4, null]}
      - {op: POP_TOP, at: [4, null, 4, null]}
      - {op: RESUME, arg: 0, at: [4, 0, 4, 0], catch: {to: L9, depth: 0, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 0, at: [5, 19, 5, 20], catch: {to: L9, depth: 0, lasti: true}}
      - {op: GET_AITER, at: [5, 19, 5, 20], catch: {to: L9, depth: 0, lasti: true}}
      - {label: L1, op: GET_ANEXT, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {op: LOAD_CONST, arg: 0, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {label: L2, op: SEND, to: L3, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {op: YIELD_VALUE, arg: 1, at: [5, 4, 6, 21], catch: {to: L6, depth: 3, lasti: false}}
      - {op: RESUME, arg: 3, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L2, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {label: L3, op: END_SEND, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {op: STORE_FAST, arg: 0, at: [5, 14, 5, 15], catch: {to: L9, depth: 0, lasti: true}}
      - {op: LOAD_FAST, arg: 0, at: [6, 20, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: GET_AWAITABLE, arg: 0, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: LOAD_CONST, arg: 0, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {label: L4, op: SEND, to: L5, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 1, at: [6, 14, 6, 21], catch: {to: L7, depth: 3, lasti: false}}
      - {op: RESUME, arg: 3, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L4, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {label: L5, op: END_SEND, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: CALL_INTRINSIC_1, arg: 4, at: [6, 8, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: YIELD_VALUE, arg: 0, at: [6, 8, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: RESUME, arg: 5, at: [6, 8, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: POP_TOP, at: [6, 8, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD, to: L1, at: [6, 8, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {label: L6, op: CLEANUP_THROW, at: [5, 4, 6, 21], catch: {to: L8, depth: 1, lasti: false}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L3, at: [5, 4, 6, 21]}
      - {label: L7, op: CLEANUP_THROW, at: [6, 14, 6, 21], catch: {to: L9, depth: 0, lasti: true}}
      - {op: JUMP_BACKWARD_NO_INTERRUPT, to: L5, at: [6, 14, 6, 21]}
      - {label: L8, op: END_ASYNC_FOR, at: [5, 19, 5, 20], catch: {to: L9, depth: 0, lasti: true}}
      - {op: RETURN_CONST, arg: 0, at: [5, 19, 5, 20], catch: {to: L9, depth: 0, lasti: true}}
      - {label: L9, op: CALL_INTRINSIC_1, arg: 3, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - code:
      name: "<lambda>"
      qualname: "<lambda>"
      firstlineno: 7
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 1
      flags: [OPTIMIZED, NEWLOCALS, GENERATOR]
      names: []
      varnames: []
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RETURN_GENERATOR, at: [7, null, 7, null]}
      - {op: POP_TOP, at: [7, null, 7, null]}
      - {op: RESUME, arg: 0, at: [7, 0, 7, 0]}
      - {op: LOAD_CONST, arg: 0, at: [7, 13, 7, 18]}
      - {op: YIELD_VALUE, arg: 0, at: [7, 13, 7, 18]}
      - {op: RESUME, arg: 1, at: [7, 13, 7, 18]}
      - {op: RETURN_VALUE, at: [7, 13, 7, 18]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 3, 16]}
  - {op: MAKE_FUNCTION, at: [1, 0, 3, 16]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 3, 16]}
  - {op: LOAD_CONST, arg: 1, at: [4, 0, 6, 21]}
  - {op: MAKE_FUNCTION, at: [4, 0, 6, 21]}
  - {op: STORE_NAME, arg: 1, at: [4, 0, 6, 21]}
  - {op: LOAD_CONST, arg: 2, at: [7, 4, 7, 19]}
  - {op: MAKE_FUNCTION, at: [7, 4, 7, 19]}
  - {op: STORE_NAME, arg: 2, at: [7, 0, 7, 1]}
  - {op: RETURN_CONST, arg: 3, at: [7, 0, 7, 1]}
end: true
...
