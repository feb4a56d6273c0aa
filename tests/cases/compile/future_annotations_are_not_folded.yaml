---
kind: code
format: 1
file: "future_annotations_are_not_folded.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 3
  flags: [FUTURE_ANNOTATIONS]
  names: ["__future__", "annotations", "f", "x", "__annotations__"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - 0
  - {tuple: ["annotations"]}
  - code:
      name: "f"
      qualname: "f"
      firstlineno: 2
      argcount: 1
      posonlyargcount: 1
      kwonlyargcount: 0
      stacksize: 1
      flags: [OPTIMIZED, NEWLOCALS, VARARGS, FUTURE_ANNOTATIONS]
      names: []
      varnames: ["a", "b"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
      - {op: RETURN_CONST, arg: 0, at: [2, 41, 2, 45]}
  - 1
  - "[y]"
  - "x"
  - null
  - {tuple: ["a", "1 + 2", "b", "*T", "return", "__debug__"]}
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: SETUP_ANNOTATIONS, at: [1, 0, 1, 34]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 34]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 34]}
  - {op: IMPORT_NAME, arg: 0, at: [1, 0, 1, 34]}
  - {op: IMPORT_FROM, arg: 1, at: [1, 0, 1, 34]}
  - {op: STORE_NAME, arg: 1, at: [1, 0, 1, 34]}
  - {op: POP_TOP, at: [1, 0, 1, 34]}
  - {op: LOAD_CONST, arg: 7, at: [2, 0, 2, 45]}
  - {op: LOAD_CONST, arg: 2, at: [2, 0, 2, 45]}
  - {op: MAKE_FUNCTION, at: [2, 0, 2, 45]}
  - {op: SET_FUNCTION_ATTRIBUTE, arg: 4, at: [2, 0, 2, 45]}
  - {op: STORE_NAME, arg: 2, at: [2, 0, 2, 45]}
  - {op: LOAD_CONST, arg: 3, at: [3, 9, 3, 10]}
  - {op: STORE_NAME, arg: 3, at: [3, 0, 3, 1]}
  - {op: LOAD_CONST, arg: 4, at: [3, 3, 3, 6]}
  - {op: LOAD_NAME, arg: 4, at: [3, 0, 3, 10]}
  - {op: LOAD_CONST, arg: 5, at: [3, 0, 3, 10]}
  - {op: STORE_SUBSCR, at: [3, 0, 3, 10]}
  - {op: RETURN_CONST, arg: 6, at: [3, 0, 3, 10]}
end: true
...
