---
kind: code
format: 1
file: "comprehension_in_class_type_scope_is_a_function.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 4
  flags: []
  names: ["C"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - code:
      name: "C"
      qualname: "C"
      firstlineno: 1
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 4
      flags: []
      names: ["__name__", "__module__", "__qualname__", "__firstlineno__", "A", "__static_attributes__", "__classdictcell__"]
      varnames: []
      cellvars: ["__classdict__"]
      freevars: []
      consts:
      - "C"
      - 1
      - "A"
      - null
      - code:
          name: "A"
          qualname: "C.A"
          firstlineno: 2
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 2
          flags: [OPTIMIZED, NEWLOCALS]
          names: ["y"]
          varnames: []
          cellvars: []
          freevars: ["__classdict__"]
          consts:
          - null
          - code:
              name: "<listcomp>"
              qualname: "C.A.<locals>.<listcomp>"
              firstlineno: 2
              argcount: 1
              posonlyargcount: 0
              kwonlyargcount: 0
              stacksize: 3
              flags: [OPTIMIZED, NEWLOCALS, NESTED]
              names: []
              varnames: [".0", "x"]
              cellvars: []
              freevars: []
              consts: [null]
              instructions:
              - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
              - {op: BUILD_LIST, arg: 0, at: [2, 13, 2, 27]}
              - {op: LOAD_FAST, arg: 0, at: [2, 13, 2, 27]}
              - {op: GET_ITER, at: [2, 25, 2, 26]}
              - {label: L1, op: FOR_ITER, to: L2, at: [2, 25, 2, 26]}
              - {op: STORE_FAST_LOAD_FAST, arg: 17, at: [2, 20, 2, 21]}
              - {op: LIST_APPEND, arg: 2, at: [2, 14, 2, 15]}
              - {op: JUMP_BACKWARD, to: L1, at: [2, 14, 2, 15]}
              - {label: L2, op: END_FOR, at: [2, 25, 2, 26]}
              - {op: POP_TOP, at: [2, 25, 2, 26]}
              - {op: RETURN_VALUE, at: [2, 13, 2, 27]}
          instructions:
          - {op: COPY_FREE_VARS, arg: 1, at: null}
          - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
          - {op: LOAD_CONST, arg: 1, at: [2, 13, 2, 27]}
          - {op: MAKE_FUNCTION, at: [2, 13, 2, 27]}
          - {op: LOAD_DEREF, arg: 0, at: [2, 25, 2, 26]}
          - {op: LOAD_FROM_DICT_OR_GLOBALS, arg: 0, at: [2, 25, 2, 26]}
          - {op: GET_ITER, at: [2, 25, 2, 26]}
          - {op: CALL, arg: 0, at: [2, 13, 2, 27]}
          - {op: RETURN_VALUE, at: [2, 4, 2, 27]}
      - {tuple: []}
      instructions:
      - {op: MAKE_CELL, arg: 0, at: null}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_NAME, arg: 0, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 1, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 2, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 3, at: [1, 0, 1, 0]}
      - {op: LOAD_LOCALS, at: [1, 0, 1, 0]}
      - {op: STORE_DEREF, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 2, at: [2, 4, 2, 27]}
      - {op: LOAD_CONST, arg: 3, at: [2, 4, 2, 27]}
      - {op: LOAD_FAST, arg: 0, at: [2, 4, 2, 27]}
      - {op: BUILD_TUPLE, arg: 1, at: [2, 4, 2, 27]}
      - {op: LOAD_CONST, arg: 4, at: [2, 4, 2, 27]}
      - {op: MAKE_FUNCTION, at: [2, 4, 2, 27]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [2, 4, 2, 27]}
      - {op: BUILD_TUPLE, arg: 3, at: [2, 4, 2, 27]}
      - {op: CALL_INTRINSIC_1, arg: 11, at: [2, 4, 2, 27]}
      - {op: STORE_NAME, arg: 4, at: [2, 4, 2, 27]}
      - {op: LOAD_CONST, arg: 5, at: [2, 4, 2, 27]}
      - {op: STORE_NAME, arg: 5, at: [2, 4, 2, 27]}
      - {op: LOAD_FAST, arg: 0, at: [2, 4, 2, 27]}
      - {op: STORE_NAME, arg: 6, at: [2, 4, 2, 27]}
      - {op: RETURN_CONST, arg: 3, at: [2, 4, 2, 27]}
  - "C"
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_BUILD_CLASS, at: [1, 0, 2, 27]}
  - {op: PUSH_NULL, at: [1, 0, 2, 27]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 2, 27]}
  - {op: MAKE_FUNCTION, at: [1, 0, 2, 27]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 2, 27]}
  - {op: CALL, arg: 2, at: [1, 0, 2, 27]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 2, 27]}
  - {op: RETURN_CONST, arg: 2, at: [1, 0, 2, 27]}
end: true
...
