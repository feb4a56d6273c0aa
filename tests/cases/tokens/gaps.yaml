---
kind: tokens
format: 1
file: "gaps.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "if", at: [1, 0, 1, 2]}
- {type: NAME, text: "x", at: [1, 3, 1, 4]}
- {type: COLON, text: ":", at: [1, 4, 1, 5]}
- {type: NEWLINE, text: "\n", at: [1, 5, 1, 6]}
- {type: INDENT, text: "\t", at: [2, 0, 2, 1]}
- {type: NAME, text: "y", at: [2, 1, 2, 2]}
- {type: EQUAL, text: "=", at: [2, 3, 2, 4]}
- {type: NUMBER, text: "1", at: [3, 2, 3, 3], gap: " \\\n  "}
- {type: PLUS, text: "+", at: [3, 4, 3, 5], gap: "\t"}
- {type: NUMBER, text: "2", at: [3, 6, 3, 7]}
- {type: NEWLINE, text: "\n", at: [3, 7, 3, 8]}
- {type: NL, text: "\n", at: [4, 1, 4, 2], gap: "\f"}
- {type: DEDENT, text: "", at: [5, 0, 5, 0]}
- {type: ENDMARKER, text: "", at: [5, 0, 5, 0]}
end: true
...
