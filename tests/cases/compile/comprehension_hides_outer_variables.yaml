---
kind: code
format: 1
file: "comprehension_hides_outer_variables.py"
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
      stacksize: 6
      flags: [OPTIMIZED, NEWLOCALS]
      names: []
      varnames: ["x", "y"]
      cellvars: ["x"]
      freevars: []
      consts:
      - null
      - code:
          name: "<lambda>"
          qualname: "f.<locals>.<lambda>"
          firstlineno: 2
          argcount: 0
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 1
          flags: [OPTIMIZED, NEWLOCALS, NESTED]
          names: []
          varnames: []
          cellvars: []
          freevars: ["x"]
          consts: [null]
          instructions:
          - {op: COPY_FREE_VARS, arg: 1, at: null}
          - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
          - {op: LOAD_DEREF, arg: 0, at: [2, 20, 2, 21]}
          - {op: RETURN_VALUE, at: [2, 20, 2, 21]}
      - code:
          name: "<genexpr>"
          qualname: "f.<locals>.<genexpr>"
          firstlineno: 2
          argcount: 1
          posonlyargcount: 0
          kwonlyargcount: 0
          stacksize: 3
          flags: [OPTIMIZED, NEWLOCALS, NESTED, GENERATOR]
          names: []
          varnames: [".0", "x", "y"]
          cellvars: []
          freevars: []
          consts: [null]
          instructions:
          - {op: RETURN_GENERATOR, at: [2, null, 2, null]}
          - {op: POP_TOP, at: [2, null, 2, null]}
          - {op: RESUME, arg: 0, at: [2, 0, 2, 0], catch: {to: L5, depth: 0, lasti: true}}
          - {op: LOAD_FAST, arg: 0, at: [2, 53, 2, 78], catch: {to: L5, depth: 0, lasti: true}}
          - {op: GET_ITER, at: [2, 65, 2, 66], catch: {to: L5, depth: 0, lasti: true}}
          - {label: L1, op: FOR_ITER, to: L4, at: [2, 65, 2, 66], catch: {to: L5, depth: 0, lasti: true}}
          - {op: STORE_FAST_LOAD_FAST, arg: 17, at: [2, 60, 2, 61], catch: {to: L5, depth: 0, lasti: true}}
          - {op: GET_ITER, at: [2, 76, 2, 77], catch: {to: L5, depth: 0, lasti: true}}
          - {op: GET_ITER, at: [2, 76, 2, 77], catch: {to: L5, depth: 0, lasti: true}}
          - {label: L2, op: FOR_ITER, to: L3, at: [2, 76, 2, 77], catch: {to: L5, depth: 0, lasti: true}}
          - {op: STORE_FAST_LOAD_FAST, arg: 33, at: [2, 71, 2, 72], catch: {to: L5, depth: 0, lasti: true}}
          - {op: YIELD_VALUE, arg: 0, at: [2, 54, 2, 55], catch: {to: L5, depth: 0, lasti: true}}
          - {op: RESUME, arg: 5, at: [2, 54, 2, 55], catch: {to: L5, depth: 0, lasti: true}}
          - {op: POP_TOP, at: [2, 54, 2, 55], catch: {to: L5, depth: 0, lasti: true}}
          - {op: JUMP_BACKWARD, to: L2, at: [2, 54, 2, 55], catch: {to: L5, depth: 0, lasti: true}}
          - {label: L3, op: END_FOR, at: [2, 76, 2, 77], catch: {to: L5, depth: 0, lasti: true}}
          - {op: POP_TOP, at: [2, 76, 2, 77], catch: {to: L5, depth: 0, lasti: true}}
          - {op: JUMP_BACKWARD, to: L1, at: [2, 54, 2, 55], catch: {to: L5, depth: 0, lasti: true}}
          - {label: L4, op: END_FOR, at: [2, 65, 2, 66], catch: {to: L5, depth: 0, lasti: true}}
          - {op: POP_TOP, at: [2, 65, 2, 66], catch: {to: L5, depth: 0, lasti: true}}
          - {op: RETURN_CONST, arg: 0, at: [2, 65, 2, 66], catch: {to: L5, depth: 0, lasti: true}}
          - {label: L5, op: CALL_INTRINSIC_1, arg: 3, at: null}
          - {op: RERAISE, arg: 1, at: null}
      instructions:
      - {op: MAKE_CELL, arg: 0, at: null}
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_DEREF, arg: 0, at: [2, 31, 2, 32]}
      - {op: GET_ITER, at: [2, 31, 2, 32]}
      - {op: LOAD_FAST_AND_CLEAR, arg: 0, at: [2, 11, 2, 51]}
      - {op: MAKE_CELL, arg: 0, at: [2, 11, 2, 51]}
      - {op: LOAD_FAST_AND_CLEAR, arg: 1, at: [2, 11, 2, 51]}
      - {op: SWAP, arg: 3, at: [2, 11, 2, 51]}
      - {op: BUILD_LIST, arg: 0, at: [2, 11, 2, 51], catch: {to: L4, depth: 3, lasti: false}}
      - {op: SWAP, arg: 2, at: [2, 11, 2, 51], catch: {to: L4, depth: 3, lasti: false}}
      - {op: GET_ITER, at: [2, 31, 2, 32], catch: {to: L4, depth: 3, lasti: false}}
      - {label: L1, op: FOR_ITER, to: L3, at: [2, 31, 2, 32], catch: {to: L4, depth: 3, lasti: false}}
      - {op: STORE_DEREF, arg: 0, at: [2, 26, 2, 27], catch: {to: L4, depth: 3, lasti: false}}
      - {op: LOAD_DEREF, arg: 0, at: [2, 36, 2, 37], catch: {to: L4, depth: 3, lasti: false}}
      - {op: TO_BOOL, at: [2, 36, 2, 37], catch: {to: L4, depth: 3, lasti: false}}
      - {op: POP_JUMP_IF_TRUE, to: L2, at: [2, 12, 2, 21]}
      - {op: JUMP_BACKWARD, to: L1, at: [2, 12, 2, 21]}
      - {label: L2, op: LOAD_DEREF, arg: 0, at: [2, 48, 2, 49], catch: {to: L4, depth: 3, lasti: false}}
      - {op: STORE_FAST, arg: 1, at: [2, 42, 2, 43], catch: {to: L4, depth: 3, lasti: false}}
      - {op: LOAD_FAST, arg: 0, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: BUILD_TUPLE, arg: 1, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: LOAD_CONST, arg: 1, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: MAKE_FUNCTION, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: SET_FUNCTION_ATTRIBUTE, arg: 8, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: LIST_APPEND, arg: 2, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {op: JUMP_BACKWARD, to: L1, at: [2, 12, 2, 21], catch: {to: L4, depth: 3, lasti: false}}
      - {label: L3, op: END_FOR, at: [2, 31, 2, 32], catch: {to: L4, depth: 3, lasti: false}}
      - {op: POP_TOP, at: [2, 31, 2, 32], catch: {to: L4, depth: 3, lasti: false}}
      - {op: SWAP, arg: 3, at: [2, 11, 2, 51]}
      - {op: STORE_FAST, arg: 1, at: [2, 11, 2, 51]}
      - {op: STORE_FAST, arg: 0, at: [2, 11, 2, 51]}
      - {op: LOAD_CONST, arg: 2, at: [2, 53, 2, 78]}
      - {op: MAKE_FUNCTION, at: [2, 53, 2, 78]}
      - {op: LOAD_DEREF, arg: 0, at: [2, 65, 2, 66]}
      - {op: GET_ITER, at: [2, 65, 2, 66]}
      - {op: CALL, arg: 0, at: [2, 53, 2, 78]}
      - {op: BUILD_TUPLE, arg: 2, at: [2, 11, 2, 78]}
      - {op: RETURN_VALUE, at: [2, 4, 2, 78]}
      - {label: L4, op: SWAP, arg: 2, at: null}
      - {op: POP_TOP, at: null}
      - {op: SWAP, arg: 3, at: [2, 11, 2, 51]}
      - {op: STORE_FAST, arg: 1, at: [2, 11, 2, 51]}
      - {op: STORE_FAST, arg: 0, at: [2, 11, 2, 51]}
      - {op: RERAISE, arg: 0, at: [2, 11, 2, 51]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 2, 78]}
  - {op: MAKE_FUNCTION, at: [1, 0, 2, 78]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 2, 78]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 2, 78]}
end: true
...
