---
kind: code
format: 1
file: "docstring_loses_its_margin.py"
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
      consts: ["First\n  tabbed\nindented\n\n", null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: RETURN_CONST, arg: 1, at: [1, 0, 1, 0]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 6, 7]}
  - {op: MAKE_FUNCTION, at: [1, 0, 6, 7]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 6, 7]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 6, 7]}
end: true
...
