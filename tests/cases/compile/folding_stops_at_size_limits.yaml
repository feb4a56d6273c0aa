---
kind: code
format: 1
file: "folding_stops_at_size_limits.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 6
  flags: []
  names: ["fits", "too_large"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {tuple: [{int: "18446744073709551616"}, {int: "170141183460469231731687303715884105728"}, "ababc", {tuple: [1, 2, 1, 2, 1, 2]}]}
  - 2
  - 65
  - 1
  - 128
  - "a"
  - 4097
  - {tuple: [0]}
  - 257
  - {tuple: [{tuple: [0, 0, 0, 0, 0]}]}
  - 256
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 7, 1, 50]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 4]}
  - {op: LOAD_CONST, arg: 1, at: [2, 12, 2, 13]}
  - {op: LOAD_CONST, arg: 2, at: [2, 15, 2, 17]}
  - {op: BINARY_OP, arg: 8, at: [2, 12, 2, 17]}
  - {op: LOAD_CONST, arg: 3, at: [2, 19, 2, 20]}
  - {op: LOAD_CONST, arg: 4, at: [2, 24, 2, 27]}
  - {op: BINARY_OP, arg: 3, at: [2, 19, 2, 27]}
  - {op: LOAD_CONST, arg: 5, at: [2, 29, 2, 32]}
  - {op: LOAD_CONST, arg: 6, at: [2, 35, 2, 39]}
  - {op: BINARY_OP, arg: 5, at: [2, 29, 2, 39]}
  - {op: LOAD_CONST, arg: 7, at: [2, 41, 2, 45]}
  - {op: LOAD_CONST, arg: 8, at: [2, 48, 2, 51]}
  - {op: BINARY_OP, arg: 5, at: [2, 41, 2, 51]}
  - {op: LOAD_CONST, arg: 9, at: [2, 53, 2, 64]}
  - {op: LOAD_CONST, arg: 10, at: [2, 67, 2, 70]}
  - {op: BINARY_OP, arg: 5, at: [2, 53, 2, 70]}
  - {op: BUILD_TUPLE, arg: 5, at: [2, 12, 2, 70]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 9]}
  - {op: RETURN_CONST, arg: 11, at: [2, 0, 2, 9]}
end: true
...
