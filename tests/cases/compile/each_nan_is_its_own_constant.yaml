---
kind: code
format: 1
file: "each_nan_is_its_own_constant.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["a", "b"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {float: "-nan"}
  - {float: "-nan"}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 4, 1, 17]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: LOAD_CONST, arg: 1, at: [2, 4, 2, 17]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 1]}
  - {op: RETURN_CONST, arg: 2, at: [2, 0, 2, 1]}
end: true
...
