---
kind: code
format: 1
file: "loop_makes_a_later_deletion_matter.py"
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
      argcount: 1
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 3
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["g"]
      varnames: ["a", "b"]
      cellvars: []
      freevars: []
      consts: [null]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_FAST, arg: 0, at: [2, 10, 2, 11]}
      - {op: POP_JUMP_IF_NONE, to: L3, at: [2, 10, 2, 23]}
      - {label: L1, op: LOAD_GLOBAL, arg: 1, at: [3, 8, 3, 9]}
      - {op: LOAD_FAST_CHECK, arg: 1, at: [3, 10, 3, 11]}
      - {op: CALL, arg: 1, at: [3, 8, 3, 12]}
      - {op: POP_TOP, at: [3, 8, 3, 12]}
      - {op: LOAD_FAST, arg: 0, at: [4, 12, 4, 13]}
      - {op: STORE_FAST, arg: 1, at: [4, 8, 4, 9]}
      - {op: DELETE_FAST, arg: 0, at: [5, 12, 5, 13]}
      - {op: LOAD_FAST_CHECK, arg: 0, at: [2, 10, 2, 11]}
      - {op: POP_JUMP_IF_NONE, to: L2, at: [2, 10, 2, 23]}
      - {op: JUMP_BACKWARD, to: L1, at: [2, 10, 2, 23]}
      - {label: L2, op: RETURN_CONST, arg: 0, at: [2, 10, 2, 23]}
      - {label: L3, op: RETURN_CONST, arg: 0, at: [2, 10, 2, 23]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 5, 13]}
  - {op: MAKE_FUNCTION, at: [1, 0, 5, 13]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 5, 13]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 5, 13]}
end: true
...
