---
kind: ast
format: 1
file: "operators_bind_by_precedence.py"
tree:
  node: Module
  body:
  - node: Expr
    at: [1, 0, 1, 81]
    value:
      node: BoolOp
      at: [1, 0, 1, 81]
      op: Or
      values:
      - node: UnaryOp
        at: [1, 0, 1, 27]
        op: Not
        operand:
          node: Compare
          at: [1, 4, 1, 27]
          left: {node: Name, at: [1, 4, 1, 5], id: "a", ctx: Load}
          ops: [Lt, IsNot, NotIn]
          comparators:
          - {node: Name, at: [1, 8, 1, 9], id: "b", ctx: Load}
          - {node: Name, at: [1, 17, 1, 18], id: "c", ctx: Load}
          - {node: Name, at: [1, 26, 1, 27], id: "d", ctx: Load}
      - node: BoolOp
        at: [1, 31, 1, 81]
        op: And
        values:
        - {node: Name, at: [1, 31, 1, 32], id: "e", ctx: Load}
        - node: BinOp
          at: [1, 37, 1, 81]
          left: {node: Name, at: [1, 37, 1, 38], id: "f", ctx: Load}
          op: BitOr
          right:
            node: BinOp
            at: [1, 41, 1, 81]
            left: {node: Name, at: [1, 41, 1, 42], id: "g", ctx: Load}
            op: BitXor
            right:
              node: BinOp
              at: [1, 45, 1, 81]
              left: {node: Name, at: [1, 45, 1, 46], id: "h", ctx: Load}
              op: BitAnd
              right:
                node: BinOp
                at: [1, 49, 1, 81]
                left: {node: Name, at: [1, 49, 1, 50], id: "i", ctx: Load}
                op: LShift
                right:
                  node: BinOp
                  at: [1, 54, 1, 81]
                  left: {node: Name, at: [1, 54, 1, 55], id: "j", ctx: Load}
                  op: Add
                  right:
                    node: BinOp
                    at: [1, 58, 1, 81]
                    left: {node: Name, at: [1, 58, 1, 59], id: "k", ctx: Load}
                    op: Mult
                    right:
                      node: UnaryOp
                      at: [1, 62, 1, 81]
                      op: USub
                      operand:
                        node: BinOp
                        at: [1, 63, 1, 81]
                        left: {node: Name, at: [1, 63, 1, 64], id: "l", ctx: Load}
                        op: Pow
                        right:
                          node: UnaryOp
                          at: [1, 68, 1, 81]
                          op: USub
                          operand:
                            node: BinOp
                            at: [1, 69, 1, 81]
                            left: {node: Name, at: [1, 69, 1, 70], id: "m", ctx: Load}
                            op: Pow
                            right:
                              node: Await
                              at: [1, 74, 1, 81]
                              value: {node: Name, at: [1, 80, 1, 81], id: "n", ctx: Load}
  - node: Expr
    at: [2, 0, 2, 41]
    value:
      node: IfExp
      at: [2, 0, 2, 41]
      test: {node: Name, at: [2, 13, 2, 14], id: "d", ctx: Load}
      body:
        node: BinOp
        at: [2, 0, 2, 9]
        left:
          node: BinOp
          at: [2, 0, 2, 5]
          left: {node: Name, at: [2, 0, 2, 1], id: "a", ctx: Load}
          op: Sub
          right: {node: Name, at: [2, 4, 2, 5], id: "b", ctx: Load}
        op: Sub
        right: {node: Name, at: [2, 8, 2, 9], id: "c", ctx: Load}
      orelse:
        node: Lambda
        at: [2, 20, 2, 41]
        args: {node: arguments}
        body:
          node: IfExp
          at: [2, 28, 2, 41]
          test: {node: Name, at: [2, 33, 2, 34], id: "f", ctx: Load}
          body: {node: Name, at: [2, 28, 2, 29], id: "e", ctx: Load}
          orelse: {node: Name, at: [2, 40, 2, 41], id: "g", ctx: Load}
end: true
...
