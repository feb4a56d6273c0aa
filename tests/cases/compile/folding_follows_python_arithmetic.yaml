---
kind: code
format: 1
file: "folding_follows_python_arithmetic.py"
code:
  name: "<module>"
  qualname: "<module>"
  firstlineno: 1
  argcount: 0
  posonlyargcount: 0
  kwonlyargcount: 0
  stacksize: 1
  flags: []
  names: ["a", "b"]
  varnames: []
  cellvars: []
  freevars: []
  consts:
  - {tuple: [-4, 1, {float: "3.5"}, {float: "0.5"}, false, 2, {float: "-0.0"}, "€", 97, true]}
  - {tuple: [{complex: ["1.7319121124709868e-16", "2.8284271247461903"]}, {int: "-9223372036854775808"}, {int: "-9223372036854775809"}, {float: "-nan"}]}
  - null
  instructions:
  - {op: RESUME, arg: 0, at: [0, 0, 1, 0]}
  - {op: LOAD_CONST, arg: 0, at: [1, 4, 1, 96]}
  - {op: STORE_NAME, arg: 0, at: [1, 0, 1, 1]}
  - {op: LOAD_CONST, arg: 1, at: [2, 4, 2, 57]}
  - {op: STORE_NAME, arg: 1, at: [2, 0, 2, 1]}
  - {op: RETURN_CONST, arg: 2, at: [2, 0, 2, 1]}
end: true
...
