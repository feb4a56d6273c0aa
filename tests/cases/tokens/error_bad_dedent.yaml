---
kind: error
format: 1
file: "error_bad_dedent.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "if", at: [1, 0, 1, 2]}
- {type: NAME, text: "x", at: [1, 3, 1, 4]}
- {type: COLON, text: ":", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\n", at: [1, 5, 1, 6]}
- {type: INDENT, text: "    ", at: [2, 0, 2, 4]}
- {type: NAME, text: "a", at: [2, 4, 2, 5]}
- {type: NEWLINE, text: "\n", at: [2, 5, 2, 6]}
error: {type: IndentationError, message: "unindent does not match any outer indentation level", at: [3, 4, null, null]}
end: true
...
