---
kind: code
format: 1
file: "except_clause_forgets_its_name.py"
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
      stacksize: 4
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["g", "E"]
      varnames: ["error"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: NOP, at: [2, 4, 7, 12]}
      - {op: LOAD_GLOBAL, arg: 1, at: [3, 8, 3, 9], catch: {to: L1, depth: 0, lasti: false}}
      - {op: CALL, arg: 0, at: [3, 8, 3, 11], catch: {to: L1, depth: 0, lasti: false}}
      - {op: POP_TOP, at: [3, 8, 3, 11], catch: {to: L1, depth: 0, lasti: false}}
      - {op: RETURN_CONST, arg: 0, at: [3, 8, 3, 11]}
      - {label: L1, op: PUSH_EXC_INFO, at: null, catch: {to: L4, depth: 1, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 2, at: [4, 11, 4, 12], catch: {to: L4, depth: 1, lasti: true}}
      - {op: CHECK_EXC_MATCH, at: [4, 4, 5, 20], catch: {to: L4, depth: 1, lasti: true}}
      - {op: POP_JUMP_IF_FALSE, to: L3, at: [4, 4, 5, 20], catch: {to: L4, depth: 1, lasti: true}}
      - {op: STORE_FAST, arg: 0, at: [4, 4, 5, 20], catch: {to: L4, depth: 1, lasti: true}}
      - {op: LOAD_FAST, arg: 0, at: [5, 15, 5, 20], catch: {to: L2, depth: 1, lasti: true}}
      - {op: SWAP, arg: 2, at: [5, 8, 5, 20], catch: {to: L4, depth: 1, lasti: true}}
      - {op: POP_EXCEPT, at: [5, 8, 5, 20]}
      - {op: LOAD_CONST, arg: 0, at: [5, 8, 5, 20]}
      - {op: STORE_FAST, arg: 0, at: [5, 8, 5, 20]}
      - {op: DELETE_FAST, arg: 0, at: [5, 8, 5, 20]}
      - {op: RETURN_VALUE, at: [5, 8, 5, 20]}
      - {label: L2, op: LOAD_CONST, arg: 0, at: null, catch: {to: L4, depth: 1, lasti: true}}
      - {op: STORE_FAST, arg: 0, at: null, catch: {to: L4, depth: 1, lasti: true}}
      - {op: DELETE_FAST, arg: 0, at: null, catch: {to: L4, depth: 1, lasti: true}}
      - {op: RERAISE, arg: 1, at: null, catch: {to: L4, depth: 1, lasti: true}}
      - {label: L3, op: POP_TOP, at: [6, 4, 7, 12], catch: {to: L4, depth: 1, lasti: true}}
      - {op: POP_EXCEPT, at: [7, 8, 7, 12]}
      - {op: RETURN_CONST, arg: 0, at: [7, 8, 7, 12]}
      - {label: L4, op: COPY, arg: 3, at: null}
      - {op: POP_EXCEPT, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 7, 12]}
  - {op: MAKE_FUNCTION, at: [1, 0, 7, 12]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 7, 12]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 7, 12]}
end: true
...
