---
kind: ast
format: 1
file: "newer_syntax.py"
tree:
  node: Module
  body:
  - node: Import
    at: [1, 0, 1, 13]
    names:
    - {node: alias, at: [1, 12, 1, 13], name: "a"}
    is_lazy: 1
  - node: ImportFrom
    at: [2, 0, 2, 20]
    names:
    - {node: alias, at: [2, 19, 2, 20], name: "b"}
    level: 1
    is_lazy: 1
  - node: Expr
    at: [3, 0, 3, 25]
    value:
      node: TemplateStr
      at: [3, 0, 3, 25]
      values:
      - {node: Constant, at: [3, 2, 3, 9], value: "a b = "}
      - node: Interpolation
        at: [3, 3, 3, 17]
        value: {node: Name, at: [3, 5, 3, 6], id: "b", ctx: Load}
        str: " b "
        conversion: 114
        format_spec:
          node: JoinedStr
          at: [3, 11, 3, 16]
          values:
          - {node: Constant, at: [3, 12, 3, 13], value: ">"}
          - node: FormattedValue
            at: [3, 13, 3, 16]
            value: {node: Name, at: [3, 14, 3, 15], id: "c", ctx: Load}
            conversion: -1
      - node: Interpolation
        at: [3, 21, 3, 24]
        value: {node: Name, at: [3, 22, 3, 23], id: "d", ctx: Load}
        str: "d"
        conversion: -1
  - node: Expr
    at: [4, 0, 4, 73]
    value:
      node: Tuple
      at: [4, 0, 4, 73]
      elts:
      - node: ListComp
        at: [4, 0, 4, 15]
        elt:
          node: Starred
          at: [4, 1, 4, 3]
          value: {node: Name, at: [4, 2, 4, 3], id: "a", ctx: Load}
          ctx: Load
        generators:
        - node: comprehension
          target: {node: Name, at: [4, 8, 4, 9], id: "a", ctx: Store}
          iter: {node: Name, at: [4, 13, 4, 14], id: "b", ctx: Load}
          is_async: 0
      - node: GeneratorExp
        at: [4, 17, 4, 37]
        elt:
          node: Starred
          at: [4, 18, 4, 25]
          value:
            node: BoolOp
            at: [4, 19, 4, 25]
            op: Or
            values:
            - {node: Name, at: [4, 19, 4, 20], id: "a", ctx: Load}
            - {node: Name, at: [4, 24, 4, 25], id: "b", ctx: Load}
          ctx: Load
        generators:
        - node: comprehension
          target: {node: Name, at: [4, 30, 4, 31], id: "a", ctx: Store}
          iter: {node: Name, at: [4, 35, 4, 36], id: "c", ctx: Load}
          is_async: 0
      - node: DictComp
        at: [4, 39, 4, 55]
        key: {node: Name, at: [4, 42, 4, 43], id: "a", ctx: Load}
        generators:
        - node: comprehension
          target: {node: Name, at: [4, 48, 4, 49], id: "a", ctx: Store}
          iter: {node: Name, at: [4, 53, 4, 54], id: "b", ctx: Load}
          is_async: 0
      - node: Call
        at: [4, 57, 4, 73]
        func: {node: Name, at: [4, 57, 4, 58], id: "f", ctx: Load}
        args:
        - node: GeneratorExp
          at: [4, 58, 4, 73]
          elt:
            node: Starred
            at: [4, 59, 4, 61]
            value: {node: Name, at: [4, 60, 4, 61], id: "a", ctx: Load}
            ctx: Load
          generators:
          - node: comprehension
            target: {node: Name, at: [4, 66, 4, 67], id: "a", ctx: Store}
            iter: {node: Name, at: [4, 71, 4, 72], id: "b", ctx: Load}
            is_async: 0
      ctx: Load
  - node: TryStar
    at: [5, 0, 6, 19]
    body:
    - {node: Pass, at: [5, 5, 5, 9]}
    handlers:
    - node: ExceptHandler
      at: [6, 0, 6, 19]
      type:
        node: Tuple
        at: [6, 8, 6, 13]
        elts:
        - {node: Name, at: [6, 8, 6, 9], id: "A", ctx: Load}
        - {node: Name, at: [6, 11, 6, 12], id: "B", ctx: Load}
        ctx: Load
      body:
      - {node: Pass, at: [6, 15, 6, 19]}
  - node: Match
    at: [7, 0, 8, 22]
    subject: {node: Name, at: [7, 6, 7, 7], id: "a", ctx: Load}
    cases:
    - node: match_case
      pattern:
        node: MatchValue
        at: [8, 9, 8, 16]
        value:
          node: BinOp
          at: [8, 9, 8, 16]
          left:
            node: UnaryOp
            at: [8, 9, 8, 11]
            op: UAdd
            operand: {node: Constant, at: [8, 10, 8, 11], value: 1}
          op: Add
          right:
            node: Constant
            at: [8, 14, 8, 16]
            value: {complex: ["0.0", "2.0"]}
      body:
      - {node: Pass, at: [8, 18, 8, 22]}
end: true
...
