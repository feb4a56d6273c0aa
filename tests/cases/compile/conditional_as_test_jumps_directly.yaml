---
kind: code
format: 1
file: "conditional_as_test_jumps_directly.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 2
  flags: []
  names: ["b", "c", "a", "d", "e"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 13, 1, 14]}
  - {op: LOAD_NAME, arg: 1, at: [1, 18, 1, 19]}
  - {op: IS_OP, arg: 1, at: [1, 13, 1, 19]}
  - {op: POP_JUMP_IF_FALSE, to: L1, at: [1, 13, 1, 19]}
  - {op: LOAD_NAME, arg: 2, at: [1, 4, 1, 5]}
  - {op: TO_BOOL, at: [1, 4, 1, 5]}
  - {op: POP_JUMP_IF_FALSE, to: L4, at: [1, 4, 1, 5]}
  - {op: JUMP_FORWARD, to: L2, at: [1, 4, 1, 5]}
  - {label: L1, op: LOAD_NAME, arg: 3, at: [1, 29, 1, 30]}
  - {op: LOAD_NAME, arg: 4, at: [1, 33, 1, 34]}
  - {op: COMPARE_OP, arg: 18, at: [1, 29, 1, 34]}
  - {op: POP_JUMP_IF_TRUE, to: L3, at: [1, 29, 1, 34]}
  - {label: L2, op: RETURN_CONST, arg: 0, at: [1, 37, 1, 41]}
  - {label: L3, op: RETURN_CONST, arg: 0, at: [1, 29, 1, 34]}
  - {label: L4, op: RETURN_CONST, arg: 0, at: [1, 4, 1, 5]}
end: true
...
