---
kind: tokens
format: 1
file: "lenient.py"
encoding: "utf-8"
tokens:
- {type: NUMBER, text: "012", at: [1, 0, 1, 3]}
- {type: NUMBER, text: "1", at: [1, 4, 1, 5]}
- {type: NAME, text: "abc", at: [1, 5, 1, 8]}
- {type: NAME, text: "€", at: [1, 9, 1, 10]}
- {type: LPAR, text: "(", at: [1, 11, 1, 12]}
- {type: NAME, text: "x", at: [1, 12, 1, 13]}
- {type: RSQB, text: "]", at: [1, 13, 1, 14]}
- {type: OP, text: "$", at: [1, 15, 1, 16]}
- {type: OP, text: "?", at: [1, 17, 1, 18]}
- {type: LESS, text: "<", at: [1, 19, 1, 20]}
- {type: GREATER, text: ">", at: [1, 20, 1, 21]}
- {type: NAME, text: "ub", at: [1, 22, 1, 24]}
- {type: STRING, text: "\"x\"", at: [1, 24, 1, 27]}
- {type: NEWLINE, text: "\n", at: [1, 27, 1, 28]}
- {type: ENDMARKER, text: "", at: [2, 0, 2, 0]}
end: true
...
