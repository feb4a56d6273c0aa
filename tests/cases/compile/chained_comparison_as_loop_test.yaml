---
kind: code
format: 1
file: "chained_comparison_as_loop_test.py"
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
      stacksize: 6
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["y", "g", "a", "b", "c"]
      varnames: ["x"]
      cellvars: []
      freevars: []
      consts: [null, 0, 9]
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_GLOBAL, arg: 0, at: [2, 13, 2, 14]}
      - {op: GET_ITER, at: [2, 13, 2, 14]}
      - {label: L1, op: FOR_ITER, to: L7, at: [2, 13, 2, 14]}
      - {op: STORE_FAST, arg: 0, at: [2, 8, 2, 9]}
      - {op: LOAD_CONST, arg: 1, at: [3, 11, 3, 12]}
      - {op: LOAD_FAST, arg: 0, at: [3, 15, 3, 16]}
      - {op: SWAP, arg: 2, at: [3, 11, 3, 20]}
      - {op: COPY, arg: 2, at: [3, 11, 3, 20]}
      - {op: COMPARE_OP, arg: 18, at: [3, 11, 3, 20]}
      - {op: POP_JUMP_IF_FALSE, to: L3, at: [3, 11, 3, 20]}
      - {op: LOAD_CONST, arg: 2, at: [3, 19, 3, 20]}
      - {op: COMPARE_OP, arg: 18, at: [3, 11, 3, 20]}
      - {op: POP_JUMP_IF_TRUE, to: L2, at: [3, 11, 3, 20]}
      - {op: JUMP_BACKWARD, to: L1, at: [3, 11, 3, 20]}
      - {label: L2, op: JUMP_FORWARD, to: L4, at: [3, 11, 3, 20]}
      - {label: L3, op: POP_TOP, at: [3, 11, 3, 20]}
      - {op: JUMP_BACKWARD, to: L1, at: [3, 11, 3, 20]}
      - {label: L4, op: LOAD_GLOBAL, arg: 3, at: [4, 12, 4, 13]}
      - {op: LOAD_GLOBAL, arg: 4, at: [4, 14, 4, 15]}
      - {op: LOAD_GLOBAL, arg: 6, at: [4, 18, 4, 19]}
      - {op: SWAP, arg: 2, at: [4, 14, 4, 23]}
      - {op: COPY, arg: 2, at: [4, 14, 4, 23]}
      - {op: COMPARE_OP, arg: 2, at: [4, 14, 4, 23]}
      - {op: COPY, arg: 1, at: [4, 14, 4, 23]}
      - {op: TO_BOOL, at: [4, 14, 4, 23]}
      - {op: POP_JUMP_IF_FALSE, to: L5, at: [4, 14, 4, 23]}
      - {op: POP_TOP, at: [4, 14, 4, 23]}
      - {op: LOAD_GLOBAL, arg: 8, at: [4, 22, 4, 23]}
      - {op: COMPARE_OP, arg: 2, at: [4, 14, 4, 23]}
      - {op: JUMP_FORWARD, to: L6, at: [4, 14, 4, 23]}
      - {label: L5, op: SWAP, arg: 2, at: [4, 14, 4, 23]}
      - {op: POP_TOP, at: [4, 14, 4, 23]}
      - {label: L6, op: CALL, arg: 1, at: [4, 12, 4, 24]}
      - {op: POP_TOP, at: [4, 12, 4, 24]}
      - {op: JUMP_BACKWARD, to: L1, at: [4, 12, 4, 24]}
      - {label: L7, op: END_FOR, at: [2, 13, 2, 14]}
      - {op: POP_TOP, at: [2, 13, 2, 14]}
      - {op: RETURN_CONST, arg: 0, at: [2, 13, 2, 14]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 4, 24]}
  - {op: MAKE_FUNCTION, at: [1, 0, 4, 24]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 4, 24]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 4, 24]}
end: true
...
