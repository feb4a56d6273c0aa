---
kind: code
format: 1
file: "double_negation_cancels.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["x", "a", "b"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 12, 1, 13]}
  - {op: TO_BOOL, at: [1, 8, 1, 13]}
  - {op: STORE_NAME, arg: 1, at: [1, 0, 1, 1]}
  - {op: LOAD_NAME, arg: 0, at: [2, 16, 2, 17]}
  - {op: TO_BOOL, at: [2, 12, 2, 17]}
  - {op: TO_BOOL, at: [2, 4, 2, 17]}
  - {op: UNARY_NOT, at: [2, 4, 2, 17]}
  - {op: STORE_NAME, arg: 2, at: [2, 0, 2, 1]}
  - {op: RETURN_CONST, arg: 0, at: [2, 0, 2, 1]}
end: true
...
