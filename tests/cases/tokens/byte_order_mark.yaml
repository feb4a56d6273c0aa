---
kind: tokens
format: 1
file: "byte_order_mark.py"
encoding: "utf-8-sig"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
- {type: NUMBER, text: "1", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\r\n", at: [1, 5, 1, 7]}
- {type: ENDMARKER, text: "", at: [2, 0, 2, 0]}
end: true
...
