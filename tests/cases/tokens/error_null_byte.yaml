---
kind: error
format: 1
file: "error_null_byte.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
- {type: NUMBER, text: "1", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\n", at: [1, 5, 1, 6]}
error: {type: SyntaxError, message: "source code cannot contain null bytes", at: [2, 0, null, null]}
end: true
...
