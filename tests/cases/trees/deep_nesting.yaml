---
kind: ast
format: 1
file: "deep_nesting.py"
tree:
  node: Module
  body:
  - node: Assign
    at: [1, 0, 1, 41]
    targets:
    - {node: Name, at: [1, 0, 1, 1], id: "x", ctx: Store}
    value:
      node: UnaryOp
      at: [1, 4, 1, 41]
      op: USub
      operand:
        node: UnaryOp
        at: [1, 5, 1, 41]
        op: USub
        operand:
          node: UnaryOp
          at: [1, 6, 1, 41]
          op: USub
          operand:
            node: UnaryOp
            at: [1, 7, 1, 41]
            op: USub
            operand:
              node: UnaryOp
              at: [1, 8, 1, 41]
              op: USub
              operand:
                node: UnaryOp
                at: [1, 9, 1, 41]
                op: USub
                operand:
                  node: UnaryOp
                  at: [1, 10, 1, 41]
                  op: USub
                  operand:
                    node: UnaryOp
                    at: [1, 11, 1, 41]
                    op: USub
                    operand:
                      node: UnaryOp
                      at: [1, 12, 1, 41]
                      op: USub
                      operand:
                        node: UnaryOp
                        at: [1, 13, 1, 41]
                        op: USub
                        operand:
                          node: UnaryOp
                          at: [1, 14, 1, 41]
                          op: USub
                          operand:
                            node: UnaryOp
                            at: [1, 15, 1, 41]
                            op: USub
                            operand:
                              node: UnaryOp
                              at: [1, 16, 1, 41]
                              op: USub
                              operand:
                                node: UnaryOp
                                at: [1, 17, 1, 41]
                                op: USub
                                operand:
                                  node: UnaryOp
                                  at: [1, 18, 1, 41]
                                  op: USub
                                  operand:
                                    node: UnaryOp
                                    at: [1, 19, 1, 41]
                                    op: USub
                                    operand:
                                      node: UnaryOp
                                      at: [1, 20, 1, 41]
                                      op: USub
                                      operand:
                                        node: UnaryOp
                                        at: [1, 21, 1, 41]
                                        op: USub
                                        operand:
                                          node: UnaryOp
                                          at: [1, 22, 1, 41]
                                          op: USub
                                          operand:
                                            node: UnaryOp
                                            at: [1, 23, 1, 41]
                                            op: USub
                                            operand:
                                              node: UnaryOp
                                              at: [1, 24, 1, 41]
                                              op: USub
                                              operand:
                                                node: UnaryOp
                                                at: [1, 25, 1, 41]
                                                op: USub
                                                operand:
                                                  node: UnaryOp
                                                  at: [1, 26, 1, 41]
                                                  op: USub
                                                  operand:
                                                    node: UnaryOp
                                                    at: [1, 27, 1, 41]
                                                    op: USub
                                                    operand:
                                                      node: UnaryOp
                                                      at: [1, 28, 1, 41]
                                                      op: USub
                                                      operand:
                                                        node: UnaryOp
                                                        at: [1, 29, 1, 41]
                                                        op: USub
                                                        operand:
                                                          node: UnaryOp
                                                          at: [1, 30, 1, 41]
                                                          op: USub
                                                          operand:
                                                            node: UnaryOp
                                                            at: [1, 31, 1, 41]
                                                            op: USub
                                                            operand:
                                                              node: UnaryOp
                                                              at: [1, 32, 1, 41]
                                                              op: USub
                                                              operand:
                                                                node: UnaryOp
                                                                at: [1, 33, 1, 41]
                                                                op: USub
                                                                operand: {node: UnaryOp, at: [1, 34, 1, 41], op: USub, operand: {node: UnaryOp, at: [1, 35, 1, 41], op: USub, operand: {node: UnaryOp, at: [1, 36, 1, 41], op: USub, operand: {node: UnaryOp, at: [1, 37, 1, 41], op: USub, operand: {node: UnaryOp, at: [1, 38, 1, 41], op: USub, operand: {node: UnaryOp, at: [1, 39, 1, 41], op: USub, operand: {node: Name, at: [1, 40, 1, 41], id: "y", ctx: Load}}}}}}}
end: true
...
