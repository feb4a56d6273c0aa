---
kind: ast
format: 1
file: "parentheses_decide_targets.py"
tree:
  node: Module
  body:
  - node: AnnAssign
    at: [1, 0, 1, 8]
    target: {node: Name, at: [1, 1, 1, 2], id: "a", ctx: Store}
    annotation: {node: Name, at: [1, 5, 1, 8], id: "int", ctx: Load}
    simple: 0
  - node: AnnAssign
    at: [2, 0, 2, 16]
    target:
      node: Attribute
      at: [2, 0, 2, 7]
      value:
        node: Call
        at: [2, 1, 2, 4]
        func: {node: Name, at: [2, 1, 2, 2], id: "a", ctx: Load}
      attr: "b"
      ctx: Store
    annotation: {node: Name, at: [2, 9, 2, 12], id: "int", ctx: Load}
    value: {node: Constant, at: [2, 15, 2, 16], value: 1}
    simple: 0
  - node: AugAssign
    at: [3, 0, 3, 10]
    target:
      node: Attribute
      at: [3, 0, 3, 5]
      value: {node: Name, at: [3, 1, 3, 2], id: "a", ctx: Load}
      attr: "b"
      ctx: Store
    op: Add
    value: {node: Constant, at: [3, 9, 3, 10], value: 1}
  - node: Assign
    at: [4, 0, 4, 25]
    targets:
    - node: List
      at: [4, 0, 4, 12]
      elts:
      - node: Starred
        at: [4, 1, 4, 3]
        value: {node: Name, at: [4, 2, 4, 3], id: "a", ctx: Store}
        ctx: Store
      - node: Tuple
        at: [4, 5, 4, 11]
        elts:
        - {node: Name, at: [4, 6, 4, 7], id: "b", ctx: Store}
        - {node: Name, at: [4, 9, 4, 10], id: "c", ctx: Store}
        ctx: Store
      ctx: Store
    - {node: Tuple, at: [4, 15, 4, 17], ctx: Store}
    value: {node: Yield, at: [4, 20, 4, 25]}
  - node: Delete
    at: [5, 0, 5, 18]
    targets:
    - {node: Name, at: [5, 5, 5, 6], id: "a", ctx: Del}
    - node: List
      at: [5, 9, 5, 18]
      elts:
      - node: Attribute
        at: [5, 10, 5, 13]
        value: {node: Name, at: [5, 10, 5, 11], id: "b", ctx: Load}
        attr: "c"
        ctx: Del
      - {node: Tuple, at: [5, 15, 5, 17], ctx: Del}
      ctx: Del
  - node: With
    at: [6, 0, 6, 27]
    items:
    - node: withitem
      context_expr:
        node: Tuple
        at: [6, 5, 6, 11]
        elts:
        - {node: Name, at: [6, 6, 6, 7], id: "a", ctx: Load}
        - {node: Name, at: [6, 9, 6, 10], id: "b", ctx: Load}
        ctx: Load
      optional_vars: {node: Name, at: [6, 15, 6, 16], id: "c", ctx: Store}
    - node: withitem
      context_expr: {node: Name, at: [6, 19, 6, 20], id: "d", ctx: Load}
    body:
    - {node: Pass, at: [6, 23, 6, 27]}
  - node: With
    at: [7, 0, 7, 23]
    items:
    - node: withitem
      context_expr: {node: Name, at: [7, 6, 7, 7], id: "a", ctx: Load}
    - node: withitem
      context_expr: {node: Name, at: [7, 9, 7, 10], id: "b", ctx: Load}
      optional_vars: {node: Name, at: [7, 14, 7, 15], id: "c", ctx: Store}
    body:
    - {node: Pass, at: [7, 19, 7, 23]}
  - node: If
    at: [8, 0, 8, 8]
    test: {node: Name, at: [8, 3, 8, 4], id: "a", ctx: Load}
    body:
    - node: Expr
      at: [8, 6, 8, 7]
      value: {node: Name, at: [8, 6, 8, 7], id: "b", ctx: Load}
end: true
...
