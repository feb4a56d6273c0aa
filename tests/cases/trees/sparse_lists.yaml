---
kind: ast
format: 1
file: "sparse_lists.py"
tree:
  node: Module
  body:
  - node: FunctionDef
    at: [1, 0, 1, 49]
    name: "f"
    args:
      node: arguments
      posonlyargs:
      - {node: arg, at: [1, 6, 1, 7], arg: "a"}
      args:
      - {node: arg, at: [1, 12, 1, 13], arg: "b"}
      kwonlyargs:
      - {node: arg, at: [1, 20, 1, 21], arg: "c"}
      kw_defaults: [null]
      defaults:
      - {node: Constant, at: [1, 14, 1, 15], value: 1}
    body:
    - node: Return
      at: [1, 24, 1, 49]
      value:
        node: Tuple
        at: [1, 31, 1, 49]
        elts:
        - node: Dict
          at: [1, 31, 1, 36]
          keys: [null]
          values:
          - {node: Name, at: [1, 34, 1, 35], id: "a", ctx: Load}
        - node: Dict
          at: [1, 38, 1, 49]
          keys:
          - {node: Constant, at: [1, 39, 1, 40], value: 1}
          - null
          values:
          - {node: Constant, at: [1, 42, 1, 43], value: 2}
          - {node: Name, at: [1, 47, 1, 48], id: "b", ctx: Load}
        ctx: Load
end: true
...
