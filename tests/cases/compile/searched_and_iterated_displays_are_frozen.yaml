---
kind: code
format: 1
file: "searched_and_iterated_displays_are_frozen.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 5
  flags: []
  names: ["x", "a", "b", "y"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {tuple: [1, 2]}
  - {frozenset: [1, 2]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 9, 1, 15]}
  - {op: GET_ITER, at: [1, 9, 1, 15]}
  - {label: L1, op: FOR_ITER, to: L2, at: [1, 9, 1, 15]}
  - {op: STORE_NAME, arg: 0, at: [1, 4, 1, 5]}
  - {op: LOAD_NAME, arg: 0, at: [2, 8, 2, 9]}
  - {op: LOAD_CONST, arg: 1, at: [2, 13, 2, 30]}
  - {op: CONTAINS_OP, arg: 0, at: [2, 8, 2, 30]}
  - {op: LOAD_NAME, arg: 0, at: [2, 36, 2, 37]}
  - {op: LOAD_NAME, arg: 1, at: [2, 42, 2, 43]}
  - {op: LOAD_NAME, arg: 2, at: [2, 45, 2, 46]}
  - {op: BUILD_TUPLE, arg: 2, at: [2, 41, 2, 47]}
  - {op: CONTAINS_OP, arg: 1, at: [2, 36, 2, 47]}
  - {op: BUILD_TUPLE, arg: 2, at: [2, 8, 2, 47]}
  - {op: STORE_NAME, arg: 3, at: [2, 4, 2, 5]}
  - {op: JUMP_BACKWARD, to: L1, at: [2, 4, 2, 5]}
  - {label: L2, op: END_FOR, at: [1, 9, 1, 15]}
  - {op: POP_TOP, at: [1, 9, 1, 15]}
  - {op: RETURN_CONST, arg: 2, at: [1, 9, 1, 15]}
end: true
...
