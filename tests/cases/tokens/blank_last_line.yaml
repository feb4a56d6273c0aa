---
kind: tokens
format: 1
file: "blank_last_line.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: NEWLINE, text: "\n", at: [1, 1, 1, 2]}
- {type: NL, text: "", at: [2, 2, 2, 3]}
- {type: ENDMARKER, text: "", at: [3, 0, 3, 0]}
end: true
...
