---
kind: code
format: 1
file: "long_calls_and_displays_grow_in_steps.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 6
  flags: []
  names: ["f", "a", "b", "c", "x"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - "k"
  - 1
  - {tuple: [1, 2, 3]}
  - 2
  - 4
  - {tuple: [1, 3]}
  - "a"
  - 0
  - "b"
  - "c"
  - "d"
  - "e"
  - "f"
  - "g"
  - "h"
  - "i"
  - "j"
  - "l"
  - "m"
  - "n"
  - "o"
  - "p"
  - null
  - {tuple: []}
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: PUSH_NULL, at: [1, 0, 1, 1]}
  - {op: BUILD_LIST, arg: 0, at: [1, 0, 1, 18]}
  - {op: LOAD_NAME, arg: 1, at: [1, 3, 1, 4]}
  - {op: LIST_EXTEND, arg: 1, at: [1, 0, 1, 18]}
  - {op: LOAD_NAME, arg: 2, at: [1, 6, 1, 7]}
  - {op: LIST_APPEND, arg: 1, at: [1, 0, 1, 18]}
  - {op: CALL_INTRINSIC_1, arg: 6, at: [1, 0, 1, 18]}
  - {op: LOAD_CONST, arg: 0, at: [1, 0, 1, 18]}
  - {op: LOAD_CONST, arg: 1, at: [1, 11, 1, 12]}
  - {op: BUILD_MAP, arg: 1, at: [1, 0, 1, 18]}
  - {op: LOAD_NAME, arg: 3, at: [1, 16, 1, 17]}
  - {op: DICT_MERGE, arg: 1, at: [1, 0, 1, 18]}
  - {op: CALL_FUNCTION_EX, arg: 1, at: [1, 0, 1, 18]}
  - {op: POP_TOP, at: [1, 0, 1, 18]}
  - {op: BUILD_LIST, arg: 0, at: [2, 4, 2, 13]}
  - {op: LOAD_CONST, arg: 2, at: [2, 4, 2, 13]}
  - {op: LIST_EXTEND, arg: 1, at: [2, 4, 2, 13]}
  - {op: BUILD_MAP, arg: 0, at: [2, 15, 2, 32]}
  - {op: LOAD_NAME, arg: 1, at: [2, 18, 2, 19]}
  - {op: DICT_UPDATE, arg: 1, at: [2, 15, 2, 32]}
  - {op: LOAD_CONST, arg: 3, at: [2, 24, 2, 25]}
  - {op: LOAD_CONST, arg: 4, at: [2, 30, 2, 31]}
  - {op: LOAD_CONST, arg: 5, at: [2, 15, 2, 32]}
  - {op: BUILD_CONST_KEY_MAP, arg: 2, at: [2, 15, 2, 32]}
  - {op: DICT_UPDATE, arg: 1, at: [2, 15, 2, 32]}
  - {op: BUILD_TUPLE, arg: 2, at: [2, 4, 2, 32]}
  - {op: STORE_NAME, arg: 4, at: [2, 0, 2, 1]}
  - {op: LOAD_NAME, arg: 0, at: [3, 0, 3, 1]}
  - {op: PUSH_NULL, at: [3, 0, 3, 1]}
  - {op: LOAD_CONST, arg: 23, at: [3, 0, 3, 81]}
  - {op: BUILD_MAP, arg: 0, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 6, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 4, 3, 5]}
  - {op: MAP_ADD, arg: 1, at: [3, 4, 3, 5]}
  - {op: LOAD_CONST, arg: 8, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 9, 3, 10]}
  - {op: MAP_ADD, arg: 1, at: [3, 9, 3, 10]}
  - {op: LOAD_CONST, arg: 9, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 14, 3, 15]}
  - {op: MAP_ADD, arg: 1, at: [3, 14, 3, 15]}
  - {op: LOAD_CONST, arg: 10, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 19, 3, 20]}
  - {op: MAP_ADD, arg: 1, at: [3, 19, 3, 20]}
  - {op: LOAD_CONST, arg: 11, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 24, 3, 25]}
  - {op: MAP_ADD, arg: 1, at: [3, 24, 3, 25]}
  - {op: LOAD_CONST, arg: 12, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 29, 3, 30]}
  - {op: MAP_ADD, arg: 1, at: [3, 29, 3, 30]}
  - {op: LOAD_CONST, arg: 13, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 34, 3, 35]}
  - {op: MAP_ADD, arg: 1, at: [3, 34, 3, 35]}
  - {op: LOAD_CONST, arg: 14, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 39, 3, 40]}
  - {op: MAP_ADD, arg: 1, at: [3, 39, 3, 40]}
  - {op: LOAD_CONST, arg: 15, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 44, 3, 45]}
  - {op: MAP_ADD, arg: 1, at: [3, 44, 3, 45]}
  - {op: LOAD_CONST, arg: 16, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 49, 3, 50]}
  - {op: MAP_ADD, arg: 1, at: [3, 49, 3, 50]}
  - {op: LOAD_CONST, arg: 0, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 54, 3, 55]}
  - {op: MAP_ADD, arg: 1, at: [3, 54, 3, 55]}
  - {op: LOAD_CONST, arg: 17, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 59, 3, 60]}
  - {op: MAP_ADD, arg: 1, at: [3, 59, 3, 60]}
  - {op: LOAD_CONST, arg: 18, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 64, 3, 65]}
  - {op: MAP_ADD, arg: 1, at: [3, 64, 3, 65]}
  - {op: LOAD_CONST, arg: 19, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 69, 3, 70]}
  - {op: MAP_ADD, arg: 1, at: [3, 69, 3, 70]}
  - {op: LOAD_CONST, arg: 20, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 74, 3, 75]}
  - {op: MAP_ADD, arg: 1, at: [3, 74, 3, 75]}
  - {op: LOAD_CONST, arg: 21, at: [3, 0, 3, 81]}
  - {op: LOAD_CONST, arg: 7, at: [3, 79, 3, 80]}
  - {op: MAP_ADD, arg: 1, at: [3, 79, 3, 80]}
  - {op: CALL_FUNCTION_EX, arg: 1, at: [3, 0, 3, 81]}
  - {op: POP_TOP, at: [3, 0, 3, 81]}
  - {op: RETURN_CONST, arg: 22, at: [3, 0, 3, 81]}
end: true
...
