---
kind: error
format: 1
file: "error_single_brace.py"
encoding: "utf-8"
tokens:
- {type: FSTRING_START, text: "f\"", at: [1, 0, 1, 2]}
- {type: FSTRING_MIDDLE, text: "a", at: [1, 2, 1, 3]}
error: {type: SyntaxError, message: "f-string: single '}' is not allowed", at: [1, 4, null, null]}
end: true
...
