---
kind: error
format: 1
file: "error_bad_binary_digit.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
error: {type: SyntaxError, message: "invalid digit '2' in binary literal", at: [1, 8, null, null]}
end: true
...
