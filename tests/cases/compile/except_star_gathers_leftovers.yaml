---
kind: code
format: 1
file: "except_star_gathers_leftovers.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 7
  flags: []
  names: ["g", "E", "group", "h"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: NOP, at: [1, 0, 6, 7]}
  - {op: LOAD_NAME, arg: 0, at: [2, 4, 2, 5], catch: {to: L1, depth: 0, lasti: false}}
  - {op: PUSH_NULL, at: [2, 4, 2, 5], catch: {to: L1, depth: 0, lasti: false}}
  - {op: CALL, arg: 0, at: [2, 4, 2, 7], catch: {to: L1, depth: 0, lasti: false}}
  - {op: POP_TOP, at: [2, 4, 2, 7], catch: {to: L1, depth: 0, lasti: false}}
  - {op: LOAD_NAME, arg: 3, at: [6, 4, 6, 5]}
  - {op: PUSH_NULL, at: [6, 4, 6, 5]}
  - {op: CALL, arg: 0, at: [6, 4, 6, 7]}
  - {op: POP_TOP, at: [6, 4, 6, 7]}
  - {op: RETURN_CONST, arg: 0, at: [6, 4, 6, 7]}
  - {label: L1, op: PUSH_EXC_INFO, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: BUILD_LIST, arg: 0, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: COPY, arg: 2, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: LOAD_NAME, arg: 1, at: [3, 8, 3, 9], catch: {to: L5, depth: 1, lasti: true}}
  - {op: CHECK_EG_MATCH, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: COPY, arg: 1, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: POP_JUMP_IF_NONE, to: L2, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: STORE_NAME, arg: 2, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: LOAD_CONST, arg: 0, at: [4, 4, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: STORE_NAME, arg: 2, at: [4, 4, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: DELETE_NAME, arg: 2, at: [4, 4, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: LIST_APPEND, arg: 1, at: [4, 4, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: JUMP_FORWARD, to: L3, at: [4, 4, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: LOAD_CONST, arg: 0, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: STORE_NAME, arg: 2, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: DELETE_NAME, arg: 2, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: LIST_APPEND, arg: 3, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: POP_TOP, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: LIST_APPEND, arg: 1, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: JUMP_FORWARD, to: L3, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {label: L2, op: POP_TOP, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {op: LIST_APPEND, arg: 1, at: [3, 0, 4, 8], catch: {to: L5, depth: 1, lasti: true}}
  - {label: L3, op: CALL_INTRINSIC_2, arg: 1, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: COPY, arg: 1, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: POP_JUMP_IF_NOT_NONE, to: L4, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: POP_TOP, at: null, catch: {to: L5, depth: 1, lasti: true}}
  - {op: POP_EXCEPT, at: null}
  - {op: RETURN_CONST, arg: 0, at: null}
  - {label: L4, op: SWAP, arg: 2, at: null}
  - {op: POP_EXCEPT, at: null}
  - {op: RERAISE, arg: 0, at: null}
  - {label: L5, op: COPY, arg: 3, at: null}
  - {op: POP_EXCEPT, at: null}
  - {op: RERAISE, arg: 1, at: null}
end: true
...
