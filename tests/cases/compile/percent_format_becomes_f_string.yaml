---
kind: code
format: 1
file: "percent_format_becomes_f_string.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 6
  flags: []
  names: ["x", "y", "z", "a", "b", "c"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [": ", "5", " ", ">3.1", "%", "%d", "%100s", null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 26, 1, 27]}
  - {op: CONVERT_VALUE, arg: 1, at: [1, 26, 1, 27]}
  - {op: FORMAT_SIMPLE, at: [1, 26, 1, 27]}
  - {op: LOAD_CONST, arg: 0, at: [1, 26, 1, 27]}
  - {op: LOAD_NAME, arg: 1, at: [1, 29, 1, 30]}
  - {op: CONVERT_VALUE, arg: 2, at: [1, 29, 1, 30]}
  - {op: LOAD_CONST, arg: 1, at: [1, 29, 1, 30]}
  - {op: FORMAT_WITH_SPEC, at: [1, 29, 1, 30]}
  - {op: LOAD_CONST, arg: 2, at: [1, 29, 1, 30]}
  - {op: LOAD_NAME, arg: 2, at: [1, 32, 1, 33]}
  - {op: CONVERT_VALUE, arg: 3, at: [1, 32, 1, 33]}
  - {op: LOAD_CONST, arg: 3, at: [1, 32, 1, 33]}
  - {op: FORMAT_WITH_SPEC, at: [1, 32, 1, 33]}
  - {op: LOAD_CONST, arg: 4, at: [1, 32, 1, 33]}
  - {op: BUILD_STRING, arg: 6, at: [1, 4, 1, 34]}
  - {op: STORE_NAME, arg: 3, at: [1, 0, 1, 1]}
  - {op: LOAD_CONST, arg: 5, at: [2, 4, 2, 8]}
  - {op: LOAD_NAME, arg: 0, at: [2, 12, 2, 13]}
  - {op: BUILD_TUPLE, arg: 1, at: [2, 11, 2, 15]}
  - {op: BINARY_OP, arg: 6, at: [2, 4, 2, 15]}
  - {op: STORE_NAME, arg: 4, at: [2, 0, 2, 1]}
  - {op: LOAD_CONST, arg: 6, at: [3, 4, 3, 11]}
  - {op: LOAD_NAME, arg: 0, at: [3, 15, 3, 16]}
  - {op: BUILD_TUPLE, arg: 1, at: [3, 14, 3, 18]}
  - {op: BINARY_OP, arg: 6, at: [3, 4, 3, 18]}
  - {op: STORE_NAME, arg: 5, at: [3, 0, 3, 1]}
  - {op: RETURN_CONST, arg: 7, at: [3, 0, 3, 1]}
end: true
...
