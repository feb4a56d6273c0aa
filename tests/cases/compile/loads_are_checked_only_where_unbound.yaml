---
kind: code
format: 1
file: "loads_are_checked_only_where_unbound.py"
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
      argcount: 2
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 4
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: ["a", "b", "c"]
      cellvars: []
      freevars: []
      consts: [null, 1]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_FAST, arg: 0, at: [2, 7, 2, 8]}
      - {op: TO_BOOL, at: [2, 7, 2, 8]}
      - {op: POP_JUMP_IF_FALSE, to: L1, at: [2, 7, 2, 8]}
      - {op: LOAD_CONST, arg: 1, at: [3, 12, 3, 13]}
      - {op: STORE_FAST, arg: 2, at: [3, 8, 3, 9]}
      - {label: L1, op: DELETE_FAST, arg: 1, at: [4, 8, 4, 9]}
      - {op: LOAD_FAST, arg: 0, at: [5, 11, 5, 12]}
      - {op: LOAD_FAST_CHECK, arg: 1, at: [5, 14, 5, 15]}
      - {op: LOAD_FAST_CHECK, arg: 2, at: [5, 17, 5, 18]}
      - {op: LOAD_FAST, arg: 2, at: [5, 20, 5, 21]}
      - {op: BUILD_TUPLE, arg: 4, at: [5, 11, 5, 21]}
      - {op: RETURN_VALUE, at: [5, 4, 5, 21]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 5, 21]}
  - {op: MAKE_FUNCTION, at: [1, 0, 5, 21]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 5, 21]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 5, 21]}
end: true
...
