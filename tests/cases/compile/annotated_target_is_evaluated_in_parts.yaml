---
kind: code
format: 1
file: "annotated_target_is_evaluated_in_parts.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["a", "int", "b", "c"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: SETUP_ANNOTATIONS, at: [1, 0, 1, 8]}
  - {op: LOAD_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: POP_TOP, at: [1, 0, 1, 1]}
  - {op: LOAD_NAME, arg: 1, at: [1, 5, 1, 8]}
  - {op: POP_TOP, at: [1, 5, 1, 8]}
  - {op: LOAD_NAME, arg: 0, at: [2, 0, 2, 1]}
  - {op: POP_TOP, at: [2, 0, 2, 1]}
  - {op: LOAD_NAME, arg: 2, at: [2, 2, 2, 3]}
  - {op: POP_TOP, at: [2, 2, 2, 3]}
  - {op: LOAD_NAME, arg: 3, at: [2, 6, 2, 7]}
  - {op: POP_TOP, at: [2, 6, 2, 7]}
  - {op: LOAD_NAME, arg: 1, at: [2, 10, 2, 13]}
  - {op: POP_TOP, at: [2, 10, 2, 13]}
  - {op: RETURN_CONST, arg: 0, at: [2, 10, 2, 13]}
end: true
...
