---
kind: error
format: 1
file: "error_open_triple_quote.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
error: {type: SyntaxError, message: "EOF in multi-line string", at: [1, 5, null, null]}
end: true
...
