---
kind: error
format: 1
file: "error_escaped_end_quote.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
error: {type: SyntaxError, message: "unterminated string literal (detected at line 1); perhaps you escaped the end quote?", at: [1, 5, null, null]}
end: true
...
