---
kind: code
format: 1
file: "folding_mixes_number_types.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 12
  flags: []
  names: ["a", "b"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {complex: ["-2.0", "0.0"]}
  - {complex: ["0.0", "-0.5"]}
  - {float: "0.75"}
  - {float: "1.5"}
  - 1
  - 10
  - 38
  - {int: "100000000000000000000000000000000000000"}
  - -5
  - -1
  - {int: "18446744073709551616"}
  - true
  - false
  - "aa"
  - ""
  - "a"
  - "b"
  - 0
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 4, 1, 11]}
  - {op: LOAD_CONST, arg: 1, at: [1, 13, 1, 19]}
  - {op: LOAD_CONST, arg: 2, at: [1, 21, 1, 28]}
  - {op: LOAD_CONST, arg: 3, at: [1, 30, 1, 33]}
  - {op: LOAD_CONST, arg: 4, at: [1, 36, 1, 37]}
  - {op: BINARY_OP, arg: 1, at: [1, 30, 1, 37]}
  - {op: LOAD_CONST, arg: 5, at: [1, 39, 1, 41]}
  - {op: LOAD_CONST, arg: 6, at: [1, 43, 1, 45]}
  - {op: BINARY_OP, arg: 8, at: [1, 39, 1, 45]}
  - {op: LOAD_CONST, arg: 5, at: [1, 48, 1, 50]}
  - {op: BINARY_OP, arg: 5, at: [1, 39, 1, 50]}
  - {op: LOAD_CONST, arg: 7, at: [1, 52, 1, 67]}
  - {op: LOAD_CONST, arg: 8, at: [1, 69, 1, 76]}
  - {op: LOAD_CONST, arg: 4, at: [1, 78, 1, 79]}
  - {op: LOAD_CONST, arg: 9, at: [1, 83, 1, 85]}
  - {op: BINARY_OP, arg: 9, at: [1, 78, 1, 85]}
  - {op: LOAD_CONST, arg: 3, at: [1, 87, 1, 91]}
  - {op: LOAD_CONST, arg: 3, at: [1, 94, 1, 97]}
  - {op: UNARY_INVERT, at: [1, 93, 1, 97]}
  - {op: LOAD_CONST, arg: 10, at: [1, 99, 1, 104]}
  - {op: LOAD_CONST, arg: 10, at: [1, 106, 1, 111]}
  - {op: BUILD_TUPLE, arg: 12, at: [1, 4, 1, 111]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: LOAD_CONST, arg: 11, at: [2, 4, 2, 12]}
  - {op: LOAD_CONST, arg: 11, at: [2, 14, 2, 20]}
  - {op: LOAD_CONST, arg: 11, at: [2, 22, 2, 28]}
  - {op: LOAD_CONST, arg: 12, at: [2, 30, 2, 37]}
  - {op: LOAD_CONST, arg: 13, at: [2, 39, 2, 46]}
  - {op: LOAD_CONST, arg: 14, at: [2, 48, 2, 55]}
  - {op: LOAD_CONST, arg: 15, at: [2, 57, 2, 65]}
  - {op: LOAD_CONST, arg: 15, at: [2, 67, 2, 70]}
  - {op: LOAD_CONST, arg: 16, at: [2, 73, 2, 76]}
  - {op: BINARY_OP, arg: 5, at: [2, 67, 2, 76]}
  - {op: LOAD_CONST, arg: 17, at: [2, 93, 2, 94]}
  - {op: BUILD_TUPLE, arg: 9, at: [2, 4, 2, 94]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 1]}
  - {op: RETURN_CONST, arg: 18, at: [2, 0, 2, 1]}
end: true
...
