---
kind: code
format: 1
file: "equal_sets_are_one_constant.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 5
  flags: []
  names: ["x", "a"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {frozenset: [1, 2]}
  - {frozenset: [{float: "1.0"}]}
  - {frozenset: [{tuple: ["a", 1]}]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 4, 1, 5]}
  - {op: LOAD_CONST, arg: 0, at: [1, 9, 1, 15]}
  - {op: CONTAINS_OP, arg: 0, at: [1, 4, 1, 15]}
  - {op: LOAD_NAME, arg: 0, at: [1, 17, 1, 18]}
  - {op: LOAD_CONST, arg: 0, at: [1, 22, 1, 28]}
  - {op: CONTAINS_OP, arg: 0, at: [1, 17, 1, 28]}
  - {op: LOAD_NAME, arg: 0, at: [1, 30, 1, 31]}
  - {op: LOAD_CONST, arg: 1, at: [1, 35, 1, 51]}
  - {op: CONTAINS_OP, arg: 0, at: [1, 30, 1, 51]}
  - {op: LOAD_NAME, arg: 0, at: [1, 53, 1, 54]}
  - {op: LOAD_CONST, arg: 2, at: [1, 58, 1, 81]}
  - {op: CONTAINS_OP, arg: 0, at: [1, 53, 1, 81]}
  - {op: BUILD_TUPLE, arg: 4, at: [1, 4, 1, 81]}
  - {op: STORE_NAME, arg: 1, at: [1, 0, 1, 1]}
  - {op: RETURN_CONST, arg: 3, at: [1, 0, 1, 1]}
end: true
...
