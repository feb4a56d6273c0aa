---
kind: ast
format: 1
file: "templates_merge_their_text.py"
tree:
  node: Module
  body:
  - node: Expr
    at: [1, 0, 1, 29]
    value:
      node: JoinedStr
      at: [1, 0, 1, 29]
      values:
      - {node: Constant, at: [1, 2, 1, 11], value: "a{bx = "}
      - node: FormattedValue
        at: [1, 6, 1, 20]
        value: {node: Name, at: [1, 7, 1, 8], id: "x", ctx: Load}
        conversion: 114
        format_spec:
          node: JoinedStr
          at: [1, 13, 1, 19]
          values:
          - {node: Constant, at: [1, 14, 1, 15], value: ">"}
          - node: FormattedValue
            at: [1, 15, 1, 18]
            value: {node: Name, at: [1, 16, 1, 17], id: "w", ctx: Load}
            conversion: -1
          - {node: Constant, at: [1, 18, 1, 19], value: "c"}
      - {node: Constant, at: [1, 22, 1, 29], value: "de"}
  - node: Expr
    at: [2, 0, 2, 27]
    value:
      node: JoinedStr
      at: [2, 0, 2, 27]
      values:
      - {node: Constant, at: [2, 0, 2, 4], value: "a", kind: "u"}
      - node: FormattedValue
        at: [2, 7, 2, 10]
        value: {node: Name, at: [2, 8, 2, 9], id: "x", ctx: Load}
        conversion: -1
      - {node: Constant, at: [2, 12, 2, 23], value: "bc"}
  - node: Expr
    at: [3, 0, 3, 28]
    value:
      node: JoinedStr
      at: [3, 0, 3, 28]
      values:
      - node: FormattedValue
        at: [3, 2, 3, 6]
        value: {node: Name, at: [3, 3, 3, 4], id: "x", ctx: Load}
        conversion: -1
        format_spec: {node: JoinedStr, at: [3, 4, 3, 5]}
      - {node: Constant, at: [3, 7, 3, 9], value: "y="}
      - node: FormattedValue
        at: [3, 6, 3, 11]
        value: {node: Name, at: [3, 7, 3, 8], id: "y", ctx: Load}
        conversion: -1
        format_spec: {node: JoinedStr, at: [3, 9, 3, 10]}
      - node: FormattedValue
        at: [3, 11, 3, 27]
        value: {node: Name, at: [3, 12, 3, 13], id: "z", ctx: Load}
        conversion: -1
        format_spec: {node: Constant, at: [3, 14, 3, 26], value: "a‐b"}
  - node: Expr
    at: [4, 0, 4, 12]
    value:
      node: JoinedStr
      at: [4, 0, 4, 12]
      values:
      - {node: Constant, at: [4, 3, 4, 5], value: "\\n"}
      - node: FormattedValue
        at: [4, 5, 4, 11]
        value: {node: Name, at: [4, 6, 4, 7], id: "x", ctx: Load}
        conversion: -1
        format_spec:
          node: JoinedStr
          at: [4, 7, 4, 10]
          values:
          - {node: Constant, at: [4, 8, 4, 10], value: "\\n"}
  - node: Expr
    at: [5, 0, 6, 5]
    value:
      node: JoinedStr
      at: [5, 0, 6, 5]
      values:
      - {node: Constant, at: [5, 5, 6, 1], value: "x \n="}
      - node: FormattedValue
        at: [5, 4, 6, 2]
        value: {node: Name, at: [5, 5, 5, 6], id: "x", ctx: Load}
        conversion: 114
end: true
...
