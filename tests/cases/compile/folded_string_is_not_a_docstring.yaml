---
kind: code
format: 1
file: "folded_string_is_not_a_docstring.py"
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
      stacksize: 1
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: []
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: RETURN_CONST, arg: 0, at: [2, 4, 2, 13]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 2, 13]}
  - {op: MAKE_FUNCTION, at: [1, 0, 2, 13]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 2, 13]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 2, 13]}
end: true
...
