---
kind: code
format: 1
file: "constant_tests_leave_only_their_lines.py"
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
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 1
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["dead", "x"]
      varnames: []
      cellvars: []
      freevars: []
      consts: [null, 1]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: NOP, at: [2, 10, 2, 14]}
      - {label: L1, op: NOP, at: [3, 11, 3, 12]}
      - {op: LOAD_GLOBAL, arg: 2, at: [5, 11, 5, 12]}
      - {op: POP_JUMP_IF_NOT_NONE, to: L2, at: [5, 11, 5, 20]}
      - {op: NOP, at: [6, 12, 6, 17]}
      - {op: NOP, at: [8, 8, 8, 9]}
      - {op: RETURN_CONST, arg: 1, at: [7, 4, 9, 5]}
      - {label: L2, op: JUMP_BACKWARD, to: L1, at: [2, 10, 2, 14]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 9, 5]}
  - {op: MAKE_FUNCTION, at: [1, 0, 9, 5]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 9, 5]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 9, 5]}
end: true
...
