---
kind: ast
format: 1
file: "constants.py"
tree:
  node: Module
  body:
  - node: Assign
    at: [1, 0, 1, 76]
    targets:
    - {node: Name, at: [1, 0, 1, 1], id: "x", ctx: Store}
    value:
      node: Tuple
      at: [1, 4, 1, 76]
      elts:
      - {node: Constant, at: [1, 4, 1, 8], value: null}
      - {node: Constant, at: [1, 10, 1, 14], value: true}
      - node: Constant
        at: [1, 16, 1, 19]
        value: {ellipsis: true}
      - node: Constant
        at: [1, 21, 1, 37]
        value: {int: "9007199254740992"}
      - node: Constant
        at: [1, 39, 1, 44]
        value: {float: "inf"}
      - node: Constant
        at: [1, 46, 1, 48]
        value: {complex: ["0.0", "2.0"]}
      - node: Constant
        at: [1, 50, 1, 55]
        value: {bytes: "00"}
      - node: Constant
        at: [1, 57, 1, 68]
        value: {str: [233, 55296]}
        kind: "u"
      - {node: Constant, at: [1, 70, 1, 76], value: "\u0085"}
      ctx: Load
end: true
...
