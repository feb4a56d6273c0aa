---
kind: ast
format: 1
file: "escapes_and_numbers.py"
tree:
  node: Module
  body:
  - node: Expr
    at: [1, 0, 2, 35]
    value:
      node: Tuple
      at: [1, 0, 2, 35]
      elts:
      - node: Constant
        at: [1, 0, 2, 1]
        value: {str: [7, 8, 12, 10, 13, 9, 11, 92, 39, 34, 0, 65, 65, 233, 128512, 8226, 55296]}
      - node: Constant
        at: [2, 3, 2, 16]
        value: {bytes: "ff410a"}
      - {node: Constant, at: [2, 18, 2, 25], value: "\\n\\\""}
      - {node: Constant, at: [2, 27, 2, 35], value: "\"a"}
      ctx: Load
  - node: Expr
    at: [3, 0, 3, 97]
    value:
      node: Tuple
      at: [3, 0, 3, 97]
      elts:
      - {node: Constant, at: [3, 0, 3, 1], value: 0}
      - {node: Constant, at: [3, 3, 3, 6], value: 0}
      - {node: Constant, at: [3, 8, 3, 12], value: 15}
      - {node: Constant, at: [3, 14, 3, 17], value: 7}
      - {node: Constant, at: [3, 19, 3, 22], value: 1}
      - node: Constant
        at: [3, 24, 3, 28]
        value: {float: "9.5"}
      - node: Constant
        at: [3, 30, 3, 33]
        value: {complex: ["0.0", "9.0"]}
      - node: Constant
        at: [3, 35, 3, 48]
        value: {complex: ["0.0", "100100000000.0"]}
      - node: Constant
        at: [3, 50, 3, 55]
        value: {float: "inf"}
      - node: Constant
        at: [3, 57, 3, 76]
        value: {int: "9223372036854775807"}
      - node: Constant
        at: [3, 78, 3, 97]
        value: {int: "9223372036854775808"}
      ctx: Load
end: true
...
