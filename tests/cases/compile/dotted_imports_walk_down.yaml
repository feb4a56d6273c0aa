---
kind: code
format: 1
file: "dotted_imports_walk_down.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 2
  flags: []
  names: ["a.b.c", "b", "c", "d", "e.f", "e", "g", "h", "i", "j"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - 0
  - null
  - 2
  - {tuple: ["h"]}
  - {tuple: ["*"]}
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 22]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 22]}
  - {op: IMPORT_NAME, arg: 0, at: [1, 0, 1, 22]}
  - {op: IMPORT_FROM, arg: 1, at: [1, 0, 1, 22]}
  - {op: SWAP, arg: 2, at: [1, 0, 1, 22]}
  - {op: POP_TOP, at: [1, 0, 1, 22]}
  - {op: IMPORT_FROM, arg: 2, at: [1, 0, 1, 22]}
  - {op: STORE_NAME, arg: 3, at: [1, 0, 1, 22]}
  - {op: POP_TOP, at: [1, 0, 1, 22]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 22]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 22]}
  - {op: IMPORT_NAME, arg: 4, at: [1, 0, 1, 22]}
  - {op: STORE_NAME, arg: 5, at: [1, 0, 1, 22]}
  - {op: LOAD_CONST, arg: 2, at: [2, 0, 2, 22]}
  - {op: LOAD_CONST, arg: 3, at: [2, 0, 2, 22]}
  - {op: IMPORT_NAME, arg: 6, at: [2, 0, 2, 22]}
  - {op: IMPORT_FROM, arg: 7, at: [2, 0, 2, 22]}
  - {op: STORE_NAME, arg: 8, at: [2, 0, 2, 22]}
  - {op: POP_TOP, at: [2, 0, 2, 22]}
  - {op: LOAD_CONST, arg: 0, at: [3, 0, 3, 15]}
  - {op: LOAD_CONST, arg: 4, at: [3, 0, 3, 15]}
  - {op: IMPORT_NAME, arg: 9, at: [3, 0, 3, 15]}
  - {op: CALL_INTRINSIC_1, arg: 2, at: [3, 0, 3, 15]}
  - {op: POP_TOP, at: [3, 0, 3, 15]}
  - {op: RETURN_CONST, arg: 1, at: [3, 0, 3, 15]}
end: true
...
