---
kind: code
format: 1
file: "folding_leaves_what_would_raise.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 10
  flags: []
  names: ["a"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - 1
  - 0
  - {float: "0.0"}
  - -1
  - "a"
  - {bytes: "61"}
  - "abc"
  - 3
  - {float: "2.0"}
  - 9999
  - {complex: ["0.0", "1.0"]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 4, 1, 5]}
  - {op: LOAD_CONST, arg: 1, at: [1, 8, 1, 9]}
  - {op: BINARY_OP, arg: 11, at: [1, 4, 1, 9]}
  - {op: LOAD_CONST, arg: 0, at: [1, 11, 1, 12]}
  - {op: LOAD_CONST, arg: 2, at: [1, 15, 1, 18]}
  - {op: BINARY_OP, arg: 6, at: [1, 11, 1, 18]}
  - {op: LOAD_CONST, arg: 0, at: [1, 20, 1, 21]}
  - {op: LOAD_CONST, arg: 3, at: [1, 25, 1, 27]}
  - {op: BINARY_OP, arg: 3, at: [1, 20, 1, 27]}
  - {op: LOAD_CONST, arg: 4, at: [1, 29, 1, 32]}
  - {op: LOAD_CONST, arg: 5, at: [1, 35, 1, 39]}
  - {op: BINARY_OP, arg: 0, at: [1, 29, 1, 39]}
  - {op: LOAD_CONST, arg: 6, at: [1, 41, 1, 46]}
  - {op: LOAD_CONST, arg: 7, at: [1, 47, 1, 48]}
  - {op: BINARY_SUBSCR, at: [1, 41, 1, 49]}
  - {op: LOAD_CONST, arg: 8, at: [1, 51, 1, 54]}
  - {op: LOAD_CONST, arg: 9, at: [1, 56, 1, 60]}
  - {op: BINARY_OP, arg: 8, at: [1, 51, 1, 60]}
  - {op: LOAD_CONST, arg: 4, at: [1, 63, 1, 66]}
  - {op: UNARY_NEGATIVE, at: [1, 62, 1, 66]}
  - {op: LOAD_CONST, arg: 10, at: [1, 68, 1, 70]}
  - {op: LOAD_CONST, arg: 0, at: [1, 74, 1, 75]}
  - {op: BINARY_OP, arg: 2, at: [1, 68, 1, 75]}
  - {op: LOAD_CONST, arg: 4, at: [1, 77, 1, 80]}
  - {op: LOAD_CONST, arg: 3, at: [1, 83, 1, 85]}
  - {op: BINARY_OP, arg: 5, at: [1, 77, 1, 85]}
  - {op: BUILD_TUPLE, arg: 9, at: [1, 4, 1, 85]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: RETURN_CONST, arg: 11, at: [1, 0, 1, 1]}
end: true
...
