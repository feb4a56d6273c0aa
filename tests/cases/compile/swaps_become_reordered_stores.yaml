---
kind: code
format: 1
file: "swaps_become_reordered_stores.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["f"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - code:
      name: "f"
      qualname: "f"
      firstlineno: 1
      argcount: 3
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 3
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: ["a", "b", "c"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_FAST_LOAD_FAST, arg: 32, at: [2, 14, 2, 15]}
      - {op: LOAD_FAST, arg: 1, at: [2, 20, 2, 21]}
      - {op: STORE_FAST_STORE_FAST, arg: 33, at: [2, 10, 2, 11]}
      - {op: STORE_FAST, arg: 0, at: [2, 4, 2, 5]}
      - {op: LOAD_FAST_LOAD_FAST, arg: 18, at: [3, 11, 3, 12]}
      - {op: STORE_FAST, arg: 0, at: [3, 7, 3, 8]}
      - {op: POP_TOP, at: [3, 4, 3, 5]}
      - {op: RETURN_CONST, arg: 0, at: [3, 7, 3, 8]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 3, 15]}
  - {op: MAKE_FUNCTION, at: [1, 0, 3, 15]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 3, 15]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 3, 15]}
end: true
...
