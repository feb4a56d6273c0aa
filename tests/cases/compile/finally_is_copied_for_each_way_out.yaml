---
kind: code
format: 1
file: "finally_is_copied_for_each_way_out.py"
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
      names: ["y", "h", "g"]
      varnames: ["x"]
      cellvars: []
      freevars: []
      consts:
      - null
      - code:
          name: "<lambda>"
          qualname: "f.<locals>.<lambda>"
          firstlineno: 8
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 1
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: []
          varnames: []
          cellvars: []
          freevars: []
          consts: [null, 0]
          instructions:
          - {op: RESUME, arg: 0, at: [8, 0, 8, 0]}
          - {op: RETURN_CONST, arg: 1, at: [8, 22, 8, 23]}
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_GLOBAL, arg: 0, at: [2, 13, 2, 14]}
      - {op: GET_ITER, at: [2, 13, 2, 14]}
      - {label: L1, op: FOR_ITER, to: L3, at: [2, 13, 2, 14]}
      - {op: STORE_FAST, arg: 0, at: [2, 8, 2, 9]}
      - {op: NOP, at: [3, 8, 8, 24]}
      - {op: LOAD_FAST, arg: 0, at: [4, 15, 4, 16], catch: {to: L4, depth: 1, lasti: false}}
      - {op: TO_BOOL, at: [4, 15, 4, 16], catch: {to: L4, depth: 1, lasti: false}}
      - {op: POP_JUMP_IF_FALSE, to: L2, at: [4, 15, 4, 16], catch: {to: L4, depth: 1, lasti: false}}
      - {op: NOP, at: [5, 16, 5, 24]}
      - {op: LOAD_GLOBAL, arg: 3, at: [8, 12, 8, 13]}
      - {op: LOAD_CONST, arg: 1, at: [8, 14, 8, 23]}
      - {op: MAKE_FUNCTION, at: [8, 14, 8, 23]}
      - {op: CALL, arg: 1, at: [8, 12, 8, 24]}
      - {op: POP_TOP, at: [8, 12, 8, 24]}
      - {op: JUMP_BACKWARD, to: L1, at: [8, 12, 8, 24]}
      - {label: L2, op: LOAD_GLOBAL, arg: 5, at: [6, 19, 6, 20], catch: {to: L4, depth: 1, lasti: false}}
      - {op: CALL, arg: 0, at: [6, 19, 6, 22], catch: {to: L4, depth: 1, lasti: false}}
      - {op: LOAD_GLOBAL, arg: 3, at: [8, 12, 8, 13]}
      - {op: LOAD_CONST, arg: 1, at: [8, 14, 8, 23]}
      - {op: MAKE_FUNCTION, at: [8, 14, 8, 23]}
      - {op: CALL, arg: 1, at: [8, 12, 8, 24]}
      - {op: POP_TOP, at: [8, 12, 8, 24]}
      - {op: SWAP, arg: 2, at: [8, 12, 8, 24]}
      - {op: POP_TOP, at: [8, 12, 8, 24]}
      - {op: RETURN_VALUE, at: [8, 12, 8, 24]}
      - {label: L3, op: END_FOR, at: [2, 13, 2, 14]}
      - {op: POP_TOP, at: [2, 13, 2, 14]}
      - {op: RETURN_CONST, arg: 0, at: [2, 13, 2, 14]}
      - {label: L4, op: PUSH_EXC_INFO, at: null, catch: {to: L5, depth: 2, lasti: true}}
      - {op: LOAD_GLOBAL, arg: 3, at: [8, 12, 8, 13], catch: {to: L5, depth: 2, lasti: true}}
      - {op: LOAD_CONST, arg: 1, at: [8, 14, 8, 23], catch: {to: L5, depth: 2, lasti: true}}
      - {op: MAKE_FUNCTION, at: [8, 14, 8, 23], catch: {to: L5, depth: 2, lasti: true}}
      - {op: CALL, arg: 1, at: [8, 12, 8, 24], catch: {to: L5, depth: 2, lasti: true}}
      - {op: POP_TOP, at: [8, 12, 8, 24], catch: {to: L5, depth: 2, lasti: true}}
      - {op: RERAISE, arg: 0, at: [8, 12, 8, 24], catch: {to: L5, depth: 2, lasti: true}}
      - {label: L5, op: COPY, arg: 3, at: null}
      - {op: POP_EXCEPT, at: null}
      - {op: RERAISE, arg: 1, at: null}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 8, 24]}
  - {op: MAKE_FUNCTION, at: [1, 0, 8, 24]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 8, 24]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 8, 24]}
end: true
...
