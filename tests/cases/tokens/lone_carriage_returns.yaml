---
kind: tokens
format: 1
file: "lone_carriage_returns.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "a", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
- {type: NUMBER, text: "1", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\r", at: [1, 5, 1, 6]}
- {type: NAME, text: "b", at: [2, 0, 2, 1]}
- {type: EQUAL, text: "=", at: [2, 2, 2, 3]}
- {type: STRING, text: "\"\"\"c\rd\"\"\"", at: [2, 4, 3, 4]}
- {type: NEWLINE, text: "\r\n", at: [3, 4, 3, 6]}
- {type: NL, text: "\r", at: [4, 0, 4, 1]}
- {type: ENDMARKER, text: "", at: [5, 0, 5, 0]}
end: true
...
