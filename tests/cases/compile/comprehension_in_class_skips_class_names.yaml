---
kind: code
format: 1
file: "comprehension_in_class_skips_class_names.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 5
  flags: []
  names: ["m", "C", "a", "f", "c"]
  varnames: ["k"]
  cellvars: []
  freevars: []
  consts:
  - 0
  - null
  - code:
      name: "C"
      qualname: "C"
      firstlineno: 2
      argcount: 0
      posonlyargcount: 0
      kwonlyargcount: 0
      stacksize: 7
      flags: []
      names: ["__name__", "__module__", "__qualname__", "__firstlineno__", "a", "b", "__static_attributes__"]
      varnames: [".0", "k", "a"]
      cellvars: []
      freevars: []
      consts:
      - "C"
      - 2
      - 1
      - {tuple: []}
      - null
      instructions:
      - {op: RESUME, arg: 0, at: [2, 0, 2, 0]}
      - {op: LOAD_NAME, arg: 0, at: [2, 0, 2, 0]}
      - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 0]}
      - {op: LOAD_CONST, arg: 0, at: [2, 0, 2, 0]}
      - {op: STORE_NAME, arg: 2, at: [2, 0, 2, 0]}
      - {op: LOAD_CONST, arg: 1, at: [2, 0, 2, 0]}
      - {op: STORE_NAME, arg: 3, at: [2, 0, 2, 0]}
      - {op: LOAD_CONST, arg: 2, at: [3, 8, 3, 9]}
      - {op: STORE_NAME, arg: 4, at: [3, 4, 3, 5]}
      - {op: LOAD_NAME, arg: 4, at: [4, 23, 4, 24]}
      - {op: GET_ITER, at: [4, 23, 4, 24]}
      - {op: LOAD_FAST_AND_CLEAR, arg: 0, at: [4, 8, 4, 25]}
      - {op: LOAD_FAST_AND_CLEAR, arg: 1, at: [4, 8, 4, 25]}
      - {op: LOAD_FAST_AND_CLEAR, arg: 2, at: [4, 8, 4, 25]}
      - {op: SWAP, arg: 4, at: [4, 8, 4, 25]}
      - {op: BUILD_MAP, arg: 0, at: [4, 8, 4, 25], catch: {to: L3, depth: 4, lasti: false}}
      - {op: SWAP, arg: 2, at: [4, 8, 4, 25], catch: {to: L3, depth: 4, lasti: false}}
      - {op: GET_ITER, at: [4, 23, 4, 24], catch: {to: L3, depth: 4, lasti: false}}
      - {label: L1, op: FOR_ITER, to: L2, at: [4, 23, 4, 24], catch: {to: L3, depth: 4, lasti: false}}
      - {op: STORE_FAST_LOAD_FAST, arg: 17, at: [4, 18, 4, 19], catch: {to: L3, depth: 4, lasti: false}}
      - {op: LOAD_GLOBAL, arg: 8, at: [4, 12, 4, 13], catch: {to: L3, depth: 4, lasti: false}}
      - {op: MAP_ADD, arg: 2, at: [4, 9, 4, 13], catch: {to: L3, depth: 4, lasti: false}}
      - {op: JUMP_BACKWARD, to: L1, at: [4, 9, 4, 13], catch: {to: L3, depth: 4, lasti: false}}
      - {label: L2, op: END_FOR, at: [4, 23, 4, 24], catch: {to: L3, depth: 4, lasti: false}}
      - {op: POP_TOP, at: [4, 23, 4, 24], catch: {to: L3, depth: 4, lasti: false}}
      - {op: SWAP, arg: 4, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 2, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 1, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 0, at: [4, 8, 4, 25]}
      - {op: STORE_NAME, arg: 5, at: [4, 4, 4, 5]}
      - {op: LOAD_CONST, arg: 3, at: [4, 4, 4, 5]}
      - {op: STORE_NAME, arg: 6, at: [4, 4, 4, 5]}
      - {op: RETURN_CONST, arg: 4, at: [4, 4, 4, 5]}
      - {label: L3, op: SWAP, arg: 2, at: null}
      - {op: POP_TOP, at: null}
      - {op: SWAP, arg: 4, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 2, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 1, at: [4, 8, 4, 25]}
      - {op: STORE_FAST, arg: 0, at: [4, 8, 4, 25]}
      - {op: RERAISE, arg: 0, at: [4, 8, 4, 25]}
  - "C"
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 8]}
  - {op: LOAD_CONST, arg: 1, at: [1, 0, 1, 8]}
  - {op: IMPORT_NAME, arg: 0, at: [1, 0, 1, 8]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 8]}
  - {op: LOAD_BUILD_CLASS, at: [2, 0, 4, 25]}
  - {op: PUSH_NULL, at: [2, 0, 4, 25]}
  - {op: LOAD_CONST, arg: 2, at: [2, 0, 4, 25]}
  - {op: MAKE_FUNCTION, at: [2, 0, 4, 25]}
  - {op: LOAD_CONST, arg: 3, at: [2, 0, 4, 25]}
  - {op: CALL, arg: 2, at: [2, 0, 4, 25]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 4, 25]}
  - {op: LOAD_NAME, arg: 2, at: [5, 20, 5, 21]}
  - {op: GET_ITER, at: [5, 20, 5, 21]}
  - {op: LOAD_FAST_AND_CLEAR, arg: 0, at: [5, 4, 5, 22]}
  - {op: SWAP, arg: 2, at: [5, 4, 5, 22]}
  - {op: BUILD_LIST, arg: 0, at: [5, 4, 5, 22], catch: {to: L3, depth: 2, lasti: false}}
  - {op: SWAP, arg: 2, at: [5, 4, 5, 22], catch: {to: L3, depth: 2, lasti: false}}
  - {op: GET_ITER, at: [5, 20, 5, 21], catch: {to: L3, depth: 2, lasti: false}}
  - {label: L1, op: FOR_ITER, to: L2, at: [5, 20, 5, 21], catch: {to: L3, depth: 2, lasti: false}}
  - {op: STORE_FAST, arg: 0, at: [5, 15, 5, 16], catch: {to: L3, depth: 2, lasti: false}}
  - {op: LOAD_NAME, arg: 0, at: [5, 5, 5, 6], catch: {to: L3, depth: 2, lasti: false}}
  - {op: LOAD_ATTR, arg: 7, at: [5, 5, 5, 8], catch: {to: L3, depth: 2, lasti: false}}
  - {op: CALL, arg: 0, at: [5, 5, 5, 10], catch: {to: L3, depth: 2, lasti: false}}
  - {op: LIST_APPEND, arg: 2, at: [5, 5, 5, 10], catch: {to: L3, depth: 2, lasti: false}}
  - {op: JUMP_BACKWARD, to: L1, at: [5, 5, 5, 10], catch: {to: L3, depth: 2, lasti: false}}
  - {label: L2, op: END_FOR, at: [5, 20, 5, 21], catch: {to: L3, depth: 2, lasti: false}}
  - {op: POP_TOP, at: [5, 20, 5, 21], catch: {to: L3, depth: 2, lasti: false}}
  - {op: SWAP, arg: 2, at: [5, 4, 5, 22]}
  - {op: STORE_FAST, arg: 0, at: [5, 4, 5, 22]}
  - {op: LOAD_NAME, arg: 0, at: [5, 24, 5, 25]}
  - {op: LOAD_ATTR, arg: 6, at: [5, 24, 5, 27]}
  - {op: PUSH_NULL, at: [5, 24, 5, 27]}
  - {op: CALL, arg: 0, at: [5, 24, 5, 29]}
  - {op: BUILD_TUPLE, arg: 2, at: [5, 4, 5, 29]}
  - {op: STORE_NAME, arg: 4, at: [5, 0, 5, 1]}
  - {op: RETURN_CONST, arg: 1, at: [5, 0, 5, 1]}
  - {label: L3, op: SWAP, arg: 2, at: null}
  - {op: POP_TOP, at: null}
  - {op: SWAP, arg: 2, at: [5, 4, 5, 22]}
  - {op: STORE_FAST, arg: 0, at: [5, 4, 5, 22]}
  - {op: RERAISE, arg: 0, at: [5, 4, 5, 22]}
end: true
...
