---
kind: code
format: 1
file: "method_call_starts_at_its_name.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 5
  flags: []
  names: ["a", "b", "c"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - 1
  - 2
  - {tuple: ["k"]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 1, 1, 2]}
  - {op: LOAD_ATTR, arg: 3, at: [2, 5, 2, 6]}
  - {op: LOAD_CONST, arg: 0, at: [2, 7, 2, 8]}
  - {op: LOAD_CONST, arg: 1, at: [2, 12, 2, 13]}
  - {op: LOAD_CONST, arg: 2, at: [2, 5, 2, 6]}
  - {op: CALL_KW, arg: 2, at: [2, 5, 2, 14]}
  - {op: LOAD_ATTR, arg: 4, at: [3, 5, 3, 6]}
  - {op: POP_TOP, at: [3, 5, 3, 6]}
  - {op: RETURN_CONST, arg: 3, at: [3, 5, 3, 6]}
end: true
...
