---
kind: code
format: 1
file: "cells_are_listed_in_slot_order.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["f", "g"]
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
      stacksize: 2
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: ["z"]
      cellvars: ["z", "a"]
      freevars: []
      consts:
      - null
      - 1
      - code:
          name: "<lambda>"
          qualname: "f.<locals>.<lambda>"
          firstlineno: 3
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 2
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: []
          varnames: []
          cellvars: []
          freevars: ["a", "z"]
          consts: [null]
          instructions:
          - {op: COPY_FREE_VARS, arg: 2, at: null}
          - {op: RESUME, arg: 0, at: [3, 0, 3, 0]}
          - {op: LOAD_DEREF, arg: 0, at: [3, 20, 3, 21]}
          - {op: LOAD_DEREF, arg: 1, at: [3, 23, 3, 24]}
          - {op: BUILD_TUPLE, arg: 2, at: [3, 19, 3, 25]}
          - {op: RETURN_VALUE, at: [3, 19, 3, 25]}
      instructions:
      - {op: MAKE_CELL, arg: 0, at: null}
      - {op: MAKE_CELL, arg: 1, at: null}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 1, at: [2, 8, 2, 9]}
      - {op: STORE_DEREF, arg: 1, at: [2, 4, 2, 5]}
      - {op: LOAD_FAST, arg: 1, at: [3, 11, 3, 25]}
      - {op: LOAD_FAST, arg: 0, at: [3, 11, 3, 25]}
      - {op: BUILD_TUPLE, arg: 2, at: [3, 11, 3, 25]}
      - {op: LOAD_CONST, arg: 2, at: [3, 11, 3, 25]}
      - {op: MAKE_FUNCTION, at: [3, 11, 3, 25]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [3, 11, 3, 25]}
      - {op: RETURN_VALUE, at: [3, 4, 3, 25]}
  - code:
      name: "g"
      qualname: "g"
      firstlineno: 4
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
      - {op: RESUME, arg: 0, at: [4, 0, 4, 0]}
      - {op: RETURN_CONST, arg: 0, at: [5, 4, 5, 8]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 3, 25]}
  - {op: MAKE_FUNCTION, at: [1, 0, 3, 25]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 3, 25]}
  - {op: LOAD_CONST, arg: 1, at: [4, 0, 5, 8]}
  - {op: MAKE_FUNCTION, at: [4, 0, 5, 8]}
  - {op: STORE_NAME, arg: 1, at: [4, 0, 5, 8]}
  - {op: RETURN_CONST, arg: 2, at: [4, 0, 5, 8]}
end: true
...
