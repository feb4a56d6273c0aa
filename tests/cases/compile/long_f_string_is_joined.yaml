---
kind: code
format: 1
file: "long_f_string_is_joined.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 4
  flags: []
  names: ["join", "a"]
  varnames: []
  cellvars: []
  freevars: []
  consts: ["", "-", null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 66]}
  - {op: LOAD_ATTR, arg: 1, at: [1, 0, 1, 66]}
  - {op: BUILD_LIST, arg: 0, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 3, 1, 4]}
  - {op: FORMAT_SIMPLE, at: [1, 2, 1, 5]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 5, 1, 6]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 7, 1, 8]}
  - {op: FORMAT_SIMPLE, at: [1, 6, 1, 9]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 9, 1, 10]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 11, 1, 12]}
  - {op: FORMAT_SIMPLE, at: [1, 10, 1, 13]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 13, 1, 14]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 15, 1, 16]}
  - {op: FORMAT_SIMPLE, at: [1, 14, 1, 17]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 17, 1, 18]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 19, 1, 20]}
  - {op: FORMAT_SIMPLE, at: [1, 18, 1, 21]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 21, 1, 22]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 23, 1, 24]}
  - {op: FORMAT_SIMPLE, at: [1, 22, 1, 25]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 25, 1, 26]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 27, 1, 28]}
  - {op: FORMAT_SIMPLE, at: [1, 26, 1, 29]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 29, 1, 30]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 31, 1, 32]}
  - {op: FORMAT_SIMPLE, at: [1, 30, 1, 33]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 33, 1, 34]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 35, 1, 36]}
  - {op: FORMAT_SIMPLE, at: [1, 34, 1, 37]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 37, 1, 38]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 39, 1, 40]}
  - {op: FORMAT_SIMPLE, at: [1, 38, 1, 41]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 41, 1, 42]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 43, 1, 44]}
  - {op: FORMAT_SIMPLE, at: [1, 42, 1, 45]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 45, 1, 46]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 47, 1, 48]}
  - {op: FORMAT_SIMPLE, at: [1, 46, 1, 49]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 49, 1, 50]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 51, 1, 52]}
  - {op: FORMAT_SIMPLE, at: [1, 50, 1, 53]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 53, 1, 54]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 55, 1, 56]}
  - {op: FORMAT_SIMPLE, at: [1, 54, 1, 57]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 57, 1, 58]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 59, 1, 60]}
  - {op: FORMAT_SIMPLE, at: [1, 58, 1, 61]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_CONST, arg: 1, at: [1, 61, 1, 62]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: LOAD_NAME, arg: 1, at: [1, 63, 1, 64]}
  - {op: FORMAT_SIMPLE, at: [1, 62, 1, 65]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 66]}
  - {op: CALL, arg: 1, at: [1, 0, 1, 66]}
  - {op: POP_TOP, at: [1, 0, 1, 66]}
  - {op: RETURN_CONST, arg: 2, at: [1, 0, 1, 66]}
end: true
...
