---
kind: code
format: 1
file: "class_lists_static_attributes.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 7
  flags: []
  names: ["B", "C"]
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
      stacksize: 3
      flags: []
      names: ["__name__", "__module__", "__qualname__", "__firstlineno__", "int", "__annotations__", "f", "__static_attributes__", "__classcell__"]
      varnames: []
      cellvars: ["__class__"]
      freevars: []
      consts:
      - "C"
      - 1
      - "x"
      - code:
          name: "f"
          qualname: "C.f"
          firstlineno: 3
          argcount: 1
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 3
          flags: [OPTIMIZED, NEWLOCALS]
          names: ["super", "f", "b", "_C__a", "c"]
          varnames: ["self"]
          cellvars: []
          freevars: ["__class__"]
          consts: [null, 1]
          instructions:
          - {op: COPY_FREE_VARS, arg: 1, at: null}
          - {op: RESUME, arg: 0, at: [3, 0, 3, 0]}
          - {op: LOAD_GLOBAL, arg: 0, at: [4, 28, 4, 33]}
          - {op: LOAD_DEREF, arg: 1, at: [4, 28, 4, 35]}
          - {op: LOAD_FAST, arg: 0, at: [4, 28, 4, 35]}
          - {op: LOAD_SUPER_ATTR, arg: 5, at: [4, 28, 4, 37]}
          - {op: CALL, arg: 0, at: [4, 28, 4, 39]}
          - {op: COPY, arg: 1, at: [4, 8, 4, 39]}
          - {op: LOAD_FAST, arg: 0, at: [4, 8, 4, 12]}
          - {op: STORE_ATTR, arg: 2, at: [4, 8, 4, 14]}
          - {op: LOAD_FAST, arg: 0, at: [4, 17, 4, 21]}
          - {op: STORE_ATTR, arg: 3, at: [4, 17, 4, 25]}
          - {op: LOAD_FAST, arg: 0, at: [5, 8, 5, 12]}
          - {op: COPY, arg: 1, at: [5, 8, 5, 14]}
          - {op: LOAD_ATTR, arg: 8, at: [5, 8, 5, 14]}
          - {op: LOAD_CONST, arg: 1, at: [5, 18, 5, 19]}
          - {op: BINARY_OP, arg: 13, at: [5, 8, 5, 19]}
          - {op: SWAP, arg: 2, at: [5, 8, 5, 14]}
          - {op: STORE_ATTR, arg: 4, at: [5, 8, 5, 14]}
          - {op: RETURN_CONST, arg: 0, at: [5, 8, 5, 14]}
      - {tuple: ["__a", "b"]}
      instructions:
      - {op: MAKE_CELL, arg: 0, at: null}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_NAME, arg: 0, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 1, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 2, at: [1, 0, 1, 0]}
      - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 0]}
      - {op: STORE_NAME, arg: 3, at: [1, 0, 1, 0]}
      - {op: SETUP_ANNOTATIONS, at: [1, 0, 1, 0]}
      - {op: LOAD_NAME, arg: 4, at: [2, 7, 2, 10]}
      - {op: LOAD_NAME, arg: 5, at: [2, 4, 2, 10]}
      - {op: LOAD_CONST, arg: 2, at: [2, 4, 2, 10]}
      - {op: STORE_SUBSCR, at: [2, 4, 2, 10]}
      - {op: LOAD_FAST, arg: 0, at: [3, 4, 5, 19]}
      - {op: BUILD_TUPLE, arg: 1, at: [3, 4, 5, 19]}
      - {op: LOAD_CONST, arg: 3, at: [3, 4, 5, 19]}
      - {op: MAKE_FUNCTION, at: [3, 4, 5, 19]}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [3, 4, 5, 19]}
      - {op: STORE_NAME, arg: 6, at: [3, 4, 5, 19]}
      - {op: LOAD_CONST, arg: 4, at: [3, 4, 5, 19]}
      - {op: STORE_NAME, arg: 7, at: [3, 4, 5, 19]}
      - {op: LOAD_FAST, arg: 0, at: [3, 4, 5, 19]}
      - {op: COPY, arg: 1, at: [3, 4, 5, 19]}
      - {op: STORE_NAME, arg: 8, at: [3, 4, 5, 19]}
      - {op: RETURN_VALUE, at: [3, 4, 5, 19]}
  - "C"
  - 1
  - {tuple: ["key"]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_BUILD_CLASS, at: [1, 0, 5, 19]}
  - {op: PUSH_NULL, at: [1, 0, 5, 19]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 5, 19]}
  - {op: MAKE_FUNCTION, at: [1, 0, 5, 19]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 5, 19]}
  - {op: LOAD_NAME, arg: 0, at: [1, 8, 1, 9]}
  - {op: LOAD_CONST, arg: 2, at: [1, 15, 1, 16]}
  - {op: LOAD_CONST, arg: 3, at: [1, 0, 5, 19]}
  - {op: CALL_KW, arg: 4, at: [1, 0, 5, 19]}
  - {op: STORE_NAME, arg: 1, at: [1, 0, 5, 19]}
  - {op: RETURN_CONST, arg: 4, at: [1, 0, 5, 19]}
end: true
...
