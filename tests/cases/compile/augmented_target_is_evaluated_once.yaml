---
kind: code
format: 1
file: "augmented_target_is_evaluated_once.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 6
  flags: []
  names: ["a", "b", "c", "d"]
  varnames: []
  cellvars: []
  freevars: []
  consts: [1, null]
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: LOAD_NAME, arg: 1, at: [1, 2, 1, 3]}
  - {op: COPY, arg: 2, at: [1, 0, 1, 4]}
  - {op: COPY, arg: 2, at: [1, 0, 1, 4]}
  - {op: BINARY_SUBSCR, at: [1, 0, 1, 4]}
  - {op: LOAD_CONST, arg: 0, at: [1, 8, 1, 9]}
  - {op: BINARY_OP, arg: 13, at: [1, 0, 1, 9]}
  - {op: SWAP, arg: 3, at: [1, 0, 1, 4]}
  - {op: SWAP, arg: 2, at: [1, 0, 1, 4]}
  - {op: STORE_SUBSCR, at: [1, 0, 1, 4]}
  - {op: LOAD_NAME, arg: 0, at: [2, 0, 2, 1]}
  - {op: LOAD_NAME, arg: 1, at: [2, 2, 2, 3]}
  - {op: LOAD_NAME, arg: 2, at: [2, 4, 2, 5]}
  - {op: COPY, arg: 3, at: [2, 0, 2, 6]}
  - {op: COPY, arg: 3, at: [2, 0, 2, 6]}
  - {op: COPY, arg: 3, at: [2, 0, 2, 6]}
  - {op: BINARY_SLICE, at: [2, 0, 2, 6]}
  - {op: LOAD_NAME, arg: 3, at: [2, 11, 2, 12]}
  - {op: CALL_INTRINSIC_1, arg: 5, at: [2, 10, 2, 12]}
  - {op: BINARY_OP, arg: 23, at: [2, 0, 2, 12]}
  - {op: SWAP, arg: 4, at: [2, 0, 2, 6]}
  - {op: SWAP, arg: 3, at: [2, 0, 2, 6]}
  - {op: SWAP, arg: 2, at: [2, 0, 2, 6]}
  - {op: STORE_SLICE, at: [2, 0, 2, 6]}
  - {op: RETURN_CONST, arg: 1, at: [2, 0, 2, 6]}
end: true
...
