---
kind: error
format: 1
file: "error_text_after_backslash.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
- {type: NUMBER, text: "1", at: [1, 4, 1, 5]}
error: {type: SyntaxError, message: "unexpected character after line continuation character", at: [1, 10, null, null]}
end: true
...
