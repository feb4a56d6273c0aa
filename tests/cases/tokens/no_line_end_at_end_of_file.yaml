---
kind: tokens
format: 1
file: "no_line_end_at_end_of_file.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "if", at: [1, 0, 1, 2]}
- {type: NAME, text: "é", at: [1, 3, 1, 4]}
- {type: COLON, text: ":", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\n", at: [1, 5, 1, 6]}
- {type: INDENT, text: "    ", at: [2, 0, 2, 4]}
- {type: NAME, text: "x", at: [2, 4, 2, 5]}
- {type: COMMENT, text: "# é", at: [2, 7, 2, 10]}
- {type: NEWLINE, text: "", at: [2, 10, 2, 11]}
- {type: DEDENT, text: "", at: [3, 0, 3, 0]}
- {type: ENDMARKER, text: "", at: [3, 0, 3, 0]}
end: true
...
