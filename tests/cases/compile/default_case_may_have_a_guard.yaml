---
kind: code
format: 1
file: "default_case_may_have_a_guard.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 3
  flags: []
  names: ["x", "C", "a", "b", "y"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {tuple: ["k"]}
  - null
  - 1
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 6, 1, 7]}
  - {op: LOAD_NAME, arg: 1, at: [2, 9, 2, 10]}
  - {op: LOAD_CONST, arg: 0, at: [2, 9, 2, 24]}
  - {op: MATCH_CLASS, arg: 1, at: [2, 9, 2, 24]}
  - {op: COPY, arg: 1, at: [2, 9, 2, 24]}
  - {op: POP_JUMP_IF_NONE, to: L1, at: [2, 9, 2, 24]}
  - {op: UNPACK_SEQUENCE, arg: 2, at: [2, 9, 2, 24]}
  - {op: POP_TOP, at: [2, 9, 2, 24]}
  - {op: MATCH_SEQUENCE, at: [2, 16, 2, 23]}
  - {op: POP_JUMP_IF_FALSE, to: L1, at: [2, 16, 2, 23]}
  - {op: GET_LEN, at: [2, 16, 2, 23]}
  - {op: LOAD_CONST, arg: 2, at: [2, 16, 2, 23]}
  - {op: COMPARE_OP, arg: 172, at: [2, 16, 2, 23]}
  - {op: POP_JUMP_IF_FALSE, to: L1, at: [2, 16, 2, 23]}
  - {op: UNPACK_EX, arg: 1, at: [2, 16, 2, 23]}
  - {op: STORE_NAME, arg: 2, at: [2, 9, 2, 24]}
  - {op: STORE_NAME, arg: 3, at: [2, 9, 2, 24]}
  - {op: RETURN_CONST, arg: 1, at: [2, 26, 2, 30]}
  - {label: L1, op: POP_TOP, at: [2, 9, 2, 24]}
  - {op: LOAD_NAME, arg: 4, at: [3, 14, 3, 15]}
  - {op: TO_BOOL, at: [3, 14, 3, 15]}
  - {op: POP_JUMP_IF_FALSE, to: L2, at: [3, 14, 3, 15]}
  - {op: RETURN_CONST, arg: 1, at: [3, 17, 3, 21]}
  - {label: L2, op: RETURN_CONST, arg: 1, at: [3, 14, 3, 15]}
end: true
...
