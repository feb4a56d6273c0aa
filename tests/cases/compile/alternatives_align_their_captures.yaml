---
kind: code
format: 1
file: "alternatives_align_their_captures.py"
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
      stacksize: 5
      flags: [OPTIMIZED, NEWLOCALS]
      names: ["C"]
      varnames: ["x", "a", "b", "rest"]
      cellvars: []
      freevars: []
      consts:
      - null
      - 2
      - {tuple: ["k"]}
      - 1
      - -1
      - 0
      instructions:
      - {op: RESUME, arg: 0, at: [1, 0, 1, 0]}
      - {op: LOAD_FAST, arg: 0, at: [2, 10, 2, 11]}
      - {op: COPY, arg: 1, at: [3, 13, 3, 31]}
      - {op: COPY, arg: 1, at: [3, 13, 3, 19]}
      - {op: MATCH_SEQUENCE, at: [3, 13, 3, 19]}
      - {op: POP_JUMP_IF_FALSE, to: L1, at: [3, 13, 3, 19]}
      - {op: GET_LEN, at: [3, 13, 3, 19]}
      - {op: LOAD_CONST, arg: 1, at: [3, 13, 3, 19]}
      - {op: COMPARE_OP, arg: 72, at: [3, 13, 3, 19]}
      - {op: POP_JUMP_IF_FALSE, to: L1, at: [3, 13, 3, 19]}
      - {op: UNPACK_SEQUENCE, arg: 2, at: [3, 13, 3, 19]}
      - {op: JUMP_FORWARD, to: L3, at: [3, 13, 3, 19]}
      - {label: L1, op: POP_TOP, at: [3, 13, 3, 19]}
      - {op: COPY, arg: 1, at: [3, 22, 3, 31]}
      - {op: LOAD_GLOBAL, arg: 0, at: [3, 22, 3, 23]}
      - {op: LOAD_CONST, arg: 2, at: [3, 22, 3, 31]}
      - {op: MATCH_CLASS, arg: 1, at: [3, 22, 3, 31]}
      - {op: COPY, arg: 1, at: [3, 22, 3, 31]}
      - {op: POP_JUMP_IF_NONE, to: L2, at: [3, 22, 3, 31]}
      - {op: UNPACK_SEQUENCE, arg: 2, at: [3, 22, 3, 31]}
      - {op: SWAP, arg: 2, at: [3, 22, 3, 31]}
      - {op: JUMP_FORWARD, to: L3, at: [3, 22, 3, 31]}
      - {label: L2, op: POP_TOP, at: [3, 22, 3, 31]}
      - {op: POP_TOP, at: [3, 13, 3, 31]}
      - {op: JUMP_FORWARD, to: L4, at: [3, 13, 3, 31]}
      - {label: L3, op: STORE_FAST_STORE_FAST, arg: 18, at: [3, 13, 3, 31]}
      - {op: POP_TOP, at: [3, 13, 3, 31]}
      - {op: LOAD_FAST, arg: 1, at: [3, 35, 3, 36]}
      - {op: TO_BOOL, at: [3, 35, 3, 36]}
      - {op: POP_JUMP_IF_FALSE, to: L4, at: [3, 35, 3, 36]}
      - {op: POP_TOP, at: [3, 13, 3, 31]}
      - {op: RETURN_CONST, arg: 0, at: [4, 12, 4, 16]}
      - {label: L4, op: COPY, arg: 1, at: [5, 13, 5, 30]}
      - {op: MATCH_MAPPING, at: [5, 13, 5, 30]}
      - {op: POP_JUMP_IF_FALSE, to: L7, at: [5, 13, 5, 30]}
      - {op: GET_LEN, at: [5, 13, 5, 30]}
      - {op: LOAD_CONST, arg: 3, at: [5, 13, 5, 30]}
      - {op: COMPARE_OP, arg: 172, at: [5, 13, 5, 30]}
      - {op: POP_JUMP_IF_FALSE, to: L7, at: [5, 13, 5, 30]}
      - {op: LOAD_CONST, arg: 2, at: [5, 13, 5, 30]}
      - {op: MATCH_KEYS, at: [5, 13, 5, 30]}
      - {op: COPY, arg: 1, at: [5, 13, 5, 30]}
      - {op: POP_JUMP_IF_NONE, to: L5, at: [5, 13, 5, 30]}
      - {op: UNPACK_SEQUENCE, arg: 1, at: [5, 13, 5, 30]}
      - {op: LOAD_CONST, arg: 4, at: [5, 19, 5, 21]}
      - {op: COMPARE_OP, arg: 88, at: [5, 19, 5, 21]}
      - {op: POP_JUMP_IF_FALSE, to: L6, at: [5, 19, 5, 21]}
      - {op: BUILD_MAP, arg: 0, at: [5, 13, 5, 30]}
      - {op: SWAP, arg: 3, at: [5, 13, 5, 30]}
      - {op: DICT_UPDATE, arg: 2, at: [5, 13, 5, 30]}
      - {op: UNPACK_SEQUENCE, arg: 1, at: [5, 13, 5, 30]}
      - {op: COPY, arg: 2, at: [5, 13, 5, 30]}
      - {op: SWAP, arg: 2, at: [5, 13, 5, 30]}
      - {op: DELETE_SUBSCR, at: [5, 13, 5, 30]}
      - {op: JUMP_FORWARD, to: L9, at: [5, 13, 5, 30]}
      - {label: L5, op: POP_TOP, at: [5, 13, 5, 30]}
      - {label: L6, op: POP_TOP, at: [5, 13, 5, 30]}
      - {label: L7, op: POP_TOP, at: [5, 13, 5, 30]}
      - {op: COPY, arg: 1, at: [5, 33, 5, 49]}
      - {op: MATCH_SEQUENCE, at: [5, 33, 5, 49]}
      - {op: POP_JUMP_IF_FALSE, to: L8, at: [5, 33, 5, 49]}
      - {op: GET_LEN, at: [5, 33, 5, 49]}
      - {op: LOAD_CONST, arg: 1, at: [5, 33, 5, 49]}
      - {op: COMPARE_OP, arg: 172, at: [5, 33, 5, 49]}
      - {op: POP_JUMP_IF_FALSE, to: L8, at: [5, 33, 5, 49]}
      - {op: COPY, arg: 1, at: [5, 33, 5, 49]}
      - {op: LOAD_CONST, arg: 5, at: [5, 33, 5, 49]}
      - {op: BINARY_SUBSCR, at: [5, 33, 5, 49]}
      - {op: POP_JUMP_IF_NOT_NONE, to: L8, at: [5, 34, 5, 38]}
      - {op: COPY, arg: 1, at: [5, 33, 5, 49]}
      - {op: GET_LEN, at: [5, 33, 5, 49]}
      - {op: LOAD_CONST, arg: 3, at: [5, 33, 5, 49]}
      - {op: BINARY_OP, arg: 10, at: [5, 33, 5, 49]}
      - {op: BINARY_SUBSCR, at: [5, 33, 5, 49]}
      - {op: SWAP, arg: 2, at: [5, 44, 5, 48]}
      - {op: POP_TOP, at: [5, 33, 5, 49]}
      - {op: JUMP_FORWARD, to: L9, at: [5, 33, 5, 49]}
      - {label: L8, op: POP_TOP, at: [5, 33, 5, 49]}
      - {op: POP_TOP, at: [5, 13, 5, 49]}
      - {op: JUMP_FORWARD, to: L10, at: [5, 13, 5, 49]}
      - {label: L9, op: STORE_FAST, arg: 3, at: [5, 13, 5, 49]}
      - {op: POP_TOP, at: [5, 13, 5, 49]}
      - {op: RETURN_CONST, arg: 0, at: [6, 12, 6, 16]}
      - {label: L10, op: NOP, at: [7, 13, 7, 14]}
      - {op: RETURN_CONST, arg: 0, at: [8, 12, 8, 16]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 8, 16]}
  - {op: MAKE_FUNCTION, at: [1, 0, 8, 16]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 8, 16]}
  - {op: RETURN_CONST, arg: 1, at: [1, 0, 8, 16]}
end: true
...
