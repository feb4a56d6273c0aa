---
kind: code
format: 1
file: "super_with_arguments.py"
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
      argcount: 1
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 4
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["super", "C", "a", "b"]
      varnames: ["self"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_GLOBAL, arg: 0, at: [2, 11, 2, 16]}
      - {op: LOAD_GLOBAL, arg: 2, at: [2, 17, 2, 18]}
      - {op: LOAD_FAST, arg: 0, at: [2, 20, 2, 24]}
      - {op: LOAD_SUPER_ATTR, arg: 10, at: [2, 11, 2, 27]}
      - {op: LOAD_GLOBAL, arg: 1, at: [2, 29, 2, 34]}
      - {op: LOAD_GLOBAL, arg: 4, at: [2, 36, 2, 37]}
      - {op: CALL_FUNCTION_EX, arg: 0, at: [2, 29, 2, 38]}
      - {op: LOAD_ATTR, arg: 6, at: [2, 29, 2, 40]}
      - {op: BUILD_TUPLE, arg: 2, at: [2, 11, 2, 40]}
      - {op: RETURN_VALUE, at: [2, 4, 2, 40]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 2, 40]}
  - {op: MAKE_FUNCTION, at: [1, 0, 2, 40]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 2, 40]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 2, 40]}
end: true
...
