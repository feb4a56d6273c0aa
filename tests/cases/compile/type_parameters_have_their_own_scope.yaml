---
kind: code
format: 1
file: "type_parameters_have_their_own_scope.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 3
  flags: []
  names: ["f", "C"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - 1
  - 2
  - {tuple: ["b"]}
  - code:
      name: "<generic parameters of f>"
      qualname: "<generic parameters of f>"
      firstlineno: 1
      argcount: 2
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 5
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: [".defaults", ".kwdefaults", "T", "U"]
      cellvars: []
      freevars: []
      consts:
      - "T"
      - code:
          name: "T"
          qualname: "T"
          firstlineno: 1
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 1
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: ["int"]
          varnames: []
          cellvars: []
          freevars: []
          consts: [null]
          instructions:
          - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
          - {op: LOAD_GLOBAL, arg: 0, at: [1, 9, 1, 12]}
          - {op: RETURN_VALUE, at: [1, 9, 1, 12]}
      - "U"
      - code:
          name: "U"
          qualname: "U"
          firstlineno: 1
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 1
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: ["V"]
          varnames: []
          cellvars: []
          freevars: []
          consts: [null]
          instructions:
          - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
          - {op: LOAD_GLOBAL, arg: 0, at: [1, 20, 1, 21]}
          - {op: UNPACK_SEQUENCE, arg: 1, at: [1, 19, 1, 21]}
          - {op: RETURN_VALUE, at: [1, 19, 1, 21]}
      - "return"
      - code:
          name: "f"
          qualname: "f"
          firstlineno: 1
          argcount: 1
          posonlyargcount: 0
          kwonlyargcount: 1
          stacksize: 1
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: []
          varnames: ["a", "b"]
          cellvars: []
          freevars: []
          consts: [null]
          instructions:
          - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
          - {op: RETURN_CONST, arg: 0, at: [1, 42, 1, 46]}
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 0, at: [1, 6, 1, 12]}
      - {op: LOAD_CONST, arg: 1, at: [1, 9, 1, 12]}
      - {op: MAKE_FUNCTION, at: [1, 9, 1, 12]}
      - {op: CALL_INTRINSIC_2, arg: 2, at: [1, 6, 1, 12]}
      - {op: COPY, arg: 1, at: [1, 6, 1, 12]}
      - {op: STORE_FAST, arg: 2, at: [1, 6, 1, 12]}
      - {op: LOAD_CONST, arg: 2, at: [1, 14, 1, 21]}
      - {op: CALL_INTRINSIC_1, arg: 9, at: [1, 14, 1, 21]}
      - {op: LOAD_CONST, arg: 3, at: [1, 19, 1, 21]}
      - {op: MAKE_FUNCTION, at: [1, 19, 1, 21]}
      - {op: CALL_INTRINSIC_2, arg: 5, at: [1, 14, 1, 21]}
      - {op: COPY, arg: 1, at: [1, 14, 1, 21]}
      - {op: STORE_FAST, arg: 3, at: [1, 14, 1, 21]}
      - {op: BUILD_TUPLE, arg: 2, at: [1, 6, 1, 12]}
      - {op: LOAD_FAST_LOAD_FAST, arg: 1, at: [1, 0, 1, 46]}
      - {op: LOAD_CONST, arg: 4, at: [1, 0, 1, 46]}
      - {op: LOAD_FAST, arg: 2, at: [1, 39, 1, 40]}
      - {op: BUILD_TUPLE, arg: 2, at: [1, 0, 1, 46]}
      - {op: LOAD_CONST, arg: 5, at: [1, 0, 1, 46]}
      - {op: MAKE_FUNCTION, at: [1, 0, 1, 46]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 4, at: [1, 0, 1, 46]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 2, at: [1, 0, 1, 46]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 1, at: [1, 0, 1, 46]}
      - {op: SWAP, arg: 2, at: [1, 0, 1, 46]}
      - {op: CALL_INTRINSIC_2, arg: 4, at: [1, 0, 1, 46]}
      - {op: RETURN_VALUE, at: [1, 0, 1, 46]}
  - code:
      name: "<generic parameters of C>"
      qualname: "<generic parameters of C>"
      firstlineno: 2
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 5
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: [".generic_base"]
      cellvars: [".type_params", "P"]
      freevars: []
      consts:
      - "P"
      - code:
          name: "C"
          qualname: "C"
          firstlineno: 2
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 4
          flags: []
          names: ["__name__", "__module__", "__qualname__", "__firstlineno__", "__type_params__", "A", "__static_attributes__", "__classdictcell__"]
          varnames: []
          cellvars: ["__classdict__"]
          freevars: [".type_params", "P"]
          consts:
          - "C"
          - 2
          - "A"
          - null
          - code:
              name: "A"
              qualname: "C.A"
              firstlineno: 3
              argcount: 0
              posonlyargcount: 0
              kwonlyargcount: 0
              stacksize: 1
              flags: [OPTIMIZED, NEWLOCALS, NESTED]
              names: []
              varnames: []
              cellvars: []
              freevars: ["P", "__classdict__"]
              consts: [null]
              instructions:
              - {op: COPY_FREE_VARS, arg: 2, at: null}
              - {op: RESUME, arg: 0, at: [3, 0, 3, 0]}
              - {op: LOAD_DEREF, arg: 1, at: [3, 13, 3, 14]}
              - {op: LOAD_FROM_DICT_OR_DEREF, arg: 0, at: [3, 13, 3, 14]}
              - {op: RETURN_VALUE, at: [3, 4, 3, 14]}
          - {tuple: []}
          instructions:
          - {op: COPY_FREE_VARS, arg: 2, at: null}
          - {op: MAKE_CELL, arg: 0, at: null}
          - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
          - {op: LOAD_NAME, arg: 0, at: [2, 0, 2, 0]}
          - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 0]}
          - {op: LOAD_CONST, arg: 0, at: [2, 0, 2, 0]}
          - {op: STORE_NAME, arg: 2, at: [2, 0, 2, 0]}
          - {op: LOAD_CONST, arg: 1, at: [2, 0, 2, 0]}
          - {op: STORE_NAME, arg: 3, at: [2, 0, 2, 0]}
          - {op: LOAD_LOCALS, at: [2, 0, 2, 0]}
          - {op: LOAD_FROM_DICT_OR_DEREF, arg: 1, at: [2, 0, 2, 0]}
          - {op: STORE_NAME, arg: 4, at: [2, 0, 2, 0]}
          - {op: LOAD_LOCALS, at: [2, 0, 2, 0]}
          - {op: STORE_DEREF, arg: 0, at: [2, 0, 2, 0]}
          - {op: LOAD_CONST, arg: 2, at: [3, 4, 3, 14]}
          - {op: LOAD_CONST, arg: 3, at: [3, 4, 3, 14]}
          - {op: LOAD_FAST, arg: 2, at: [3, 4, 3, 14]}
          - {op: LOAD_FAST, arg: 0, at: [3, 4, 3, 14]}
          - {op: BUILD_TUPLE, arg: 2, at: [3, 4, 3, 14]}
          - {op: LOAD_CONST, arg: 4, at: [3, 4, 3, 14]}
          - {op: MAKE_FUNCTION, at: [3, 4, 3, 14]}
          - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [3, 4, 3, 14]}
          - {op: BUILD_TUPLE, arg: 3, at: [3, 4, 3, 14]}
          - {op: CALL_INTRINSIC_1, arg: 11, at: [3, 4, 3, 14]}
          - {op: STORE_NAME, arg: 5, at: [3, 4, 3, 14]}
          - {op: LOAD_CONST, arg: 5, at: [3, 4, 3, 14]}
          - {op: STORE_NAME, arg: 6, at: [3, 4, 3, 14]}
          - {op: LOAD_FAST, arg: 0, at: [3, 4, 3, 14]}
          - {op: STORE_NAME, arg: 7, at: [3, 4, 3, 14]}
          - {op: RETURN_CONST, arg: 3, at: [3, 4, 3, 14]}
      - "C"
      instructions:
      - {op: MAKE_CELL, arg: 1, at: null}
      - {op: MAKE_CELL, arg: 2, at: null}
      - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
      - {op: LOAD_CONST, arg: 0, at: [2, 8, 2, 11]}
      - {op: CALL_INTRINSIC_1, arg: 8, at: [2, 8, 2, 11]}
      - {op: COPY, arg: 1, at: [2, 8, 2, 11]}
      - {op: STORE_DEREF, arg: 2, at: [2, 8, 2, 11]}
      - {op: BUILD_TUPLE, arg: 1, at: [2, 8, 2, 11]}
      - {op: STORE_DEREF, arg: 1, at: [2, 0, 3, 14]}
      - {op: LOAD_BUILD_CLASS, at: [2, 0, 3, 14]}
      - {op: PUSH_NULL, at: [2, 0, 3, 14]}
      - {op: LOAD_FAST, arg: 1, at: [2, 0, 3, 14]}
      - {op: LOAD_FAST, arg: 2, at: [2, 0, 3, 14]}
      - {op: BUILD_TUPLE, arg: 2, at: [2, 0, 3, 14]}
      - {op: LOAD_CONST, arg: 1, at: [2, 0, 3, 14]}
      - {op: MAKE_FUNCTION, at: [2, 0, 3, 14]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [2, 0, 3, 14]}
      - {op: LOAD_CONST, arg: 2, at: [2, 0, 3, 14]}
      - {op: LOAD_DEREF, arg: 1, at: [2, 0, 3, 14]}
      - {op: CALL_INTRINSIC_1, arg: 10, at: [2, 0, 3, 14]}
      - {op: STORE_FAST_LOAD_FAST, arg: 0, at: [2, 0, 3, 14]}
      - {op: CALL, arg: 3, at: [2, 0, 3, 14]}
      - {op: RETURN_VALUE, at: [2, 0, 3, 14]}
  - null
  - {tuple: [1]}
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 6, at: [1, 0, 1, 46]}
  - {op: LOAD_CONST, arg: 1, at: [1, 33, 1, 34]}
  - {op: LOAD_CONST, arg: 2, at: [1, 0, 1, 46]}
  - {op: BUILD_CONST_KEY_MAP, arg: 1, at: [1, 0, 1, 46]}
  - {op: SWAP, arg: 2, at: [1, 0, 1, 46]}
  - {op: LOAD_CONST, arg: 3, at: [1, 0, 1, 46]}
  - {op: MAKE_FUNCTION, at: [1, 0, 1, 46]}
  - {op: SWAP, arg: 3, at: [1, 0, 1, 46]}
  - {op: CALL, arg: 1, at: [1, 0, 1, 46]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 46]}
  - {op: LOAD_CONST, arg: 4, at: [2, 0, 3, 14]}
  - {op: MAKE_FUNCTION, at: [2, 0, 3, 14]}
  - {op: PUSH_NULL, at: [2, 0, 3, 14]}
  - {op: CALL, arg: 0, at: [2, 0, 3, 14]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 3, 14]}
  - {op: RETURN_CONST, arg: 5, at: [2, 0, 3, 14]}
end: true
...
