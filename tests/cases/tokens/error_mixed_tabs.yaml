---
kind: error
format: 1
file: "error_mixed_tabs.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "if", at: [1, 0, 1, 2]}
- {type: NAME, text: "x", at: [1, 3, 1, 4]}
- {type: COLON, text: ":", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\n", at: [1, 5, 1, 6]}
- {type: INDENT, text: "\t", at: [2, 0, 2, 1]}
- {type: NAME, text: "a", at: [2, 1, 2, 2]}
- {type: NEWLINE, text: "\n", at: [2, 2, 2, 3]}
error: {type: TabError, message: "inconsistent use of tabs and spaces in indentation", at: [3, 10, null, null]}
end: true
...
