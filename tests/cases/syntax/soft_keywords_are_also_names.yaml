---
kind: ast
format: 1
file: "soft_keywords_are_also_names.py"
tree:
  node: Module
  body:
  - node: Expr
    at: [1, 0, 1, 18]
    value:
      node: Tuple
      at: [1, 0, 1, 18]
      elts:
      - node: Call
        at: [1, 0, 1, 9]
        func: {node: Name, at: [1, 0, 1, 5], id: "match", ctx: Load}
        args:
        - {node: Name, at: [1, 7, 1, 8], id: "a", ctx: Load}
      - node: Subscript
        at: [1, 11, 1, 18]
        value: {node: Name, at: [1, 11, 1, 15], id: "type", ctx: Load}
        slice: {node: Name, at: [1, 16, 1, 17], id: "b", ctx: Load}
        ctx: Load
      ctx: Load
  - node: AnnAssign
    at: [2, 0, 2, 13]
    target:
      node: Subscript
      at: [2, 0, 2, 8]
      value: {node: Name, at: [2, 0, 2, 5], id: "match", ctx: Load}
      slice: {node: Name, at: [2, 6, 2, 7], id: "a", ctx: Load}
      ctx: Store
    annotation: {node: Name, at: [2, 10, 2, 13], id: "int", ctx: Load}
    simple: 0
  - node: Match
    at: [3, 0, 4, 63]
    subject:
      node: Tuple
      at: [3, 6, 3, 13]
      elts:
      - {node: Name, at: [3, 7, 3, 8], id: "a", ctx: Load}
      - node: Starred
        at: [3, 11, 3, 13]
        value: {node: Name, at: [3, 12, 3, 13], id: "b", ctx: Load}
        ctx: Load
      ctx: Load
    cases:
    - node: match_case
      pattern:
        node: MatchOr
        at: [4, 9, 4, 57]
        patterns:
        - node: MatchClass
          at: [4, 9, 4, 15]
          cls: {node: Name, at: [4, 9, 4, 10], id: "C", ctx: Load}
          kwd_attrs: ["_"]
          kwd_patterns:
          - node: MatchValue
            at: [4, 13, 4, 14]
            value: {node: Constant, at: [4, 13, 4, 14], value: 1}
        - node: MatchMapping
          at: [4, 18, 4, 57]
          keys:
          - {node: Constant, at: [4, 19, 4, 23], value: null}
          - node: BinOp
            at: [4, 31, 4, 38]
            left:
              node: UnaryOp
              at: [4, 31, 4, 33]
              op: USub
              operand: {node: Constant, at: [4, 32, 4, 33], value: 1}
            op: Sub
            right:
              node: Constant
              at: [4, 36, 4, 38]
              value: {complex: ["0.0", "2.0"]}
          patterns:
          - node: MatchSequence
            at: [4, 25, 4, 29]
            patterns:
            - {node: MatchStar, at: [4, 26, 4, 28]}
          - node: MatchSequence
            at: [4, 40, 4, 47]
            patterns:
            - {node: MatchAs, at: [4, 41, 4, 45], name: "case"}
          rest: "match"
      body:
      - {node: Pass, at: [4, 59, 4, 63]}
  - node: TypeAlias
    at: [5, 0, 5, 40]
    name: {node: Name, at: [5, 5, 5, 9], id: "type", ctx: Store}
    type_params:
    - node: TypeVar
      at: [5, 10, 5, 18]
      name: "T"
      bound: {node: Name, at: [5, 13, 5, 14], id: "a", ctx: Load}
      default_value: {node: Name, at: [5, 17, 5, 18], id: "b", ctx: Load}
    - node: TypeVarTuple
      at: [5, 20, 5, 27]
      name: "U"
      default_value:
        node: Starred
        at: [5, 25, 5, 27]
        value: {node: Name, at: [5, 26, 5, 27], id: "c", ctx: Load}
        ctx: Load
    - {node: ParamSpec, at: [5, 29, 5, 32], name: "V"}
    value: {node: Name, at: [5, 36, 5, 40], id: "lazy", ctx: Load}
  - node: Assign
    at: [6, 0, 6, 42]
    targets:
    - {node: Name, at: [6, 0, 6, 3], id: "fi", ctx: Store}
    value:
      node: Lambda
      at: [6, 6, 6, 42]
      args:
        node: arguments
        posonlyargs:
        - {node: arg, at: [6, 13, 6, 14], arg: "a"}
        args:
        - {node: arg, at: [6, 19, 6, 20], arg: "b"}
        vararg: {node: arg, at: [6, 25, 6, 26], arg: "c"}
        kwonlyargs:
        - {node: arg, at: [6, 28, 6, 29], arg: "d"}
        - {node: arg, at: [6, 31, 6, 32], arg: "e"}
        kw_defaults:
        - null
        - {node: Constant, at: [6, 33, 6, 34], value: 2}
        kwarg: {node: arg, at: [6, 38, 6, 39], arg: "f"}
        defaults:
        - {node: Constant, at: [6, 21, 6, 22], value: 1}
      body: {node: Constant, at: [6, 41, 6, 42], value: 0}
end: true
...
