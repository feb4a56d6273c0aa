---
kind: tokens
format: 1
file: "operators.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "a", at: [1, 0, 1, 1]}
- {type: DOUBLESTAREQUAL, text: "**=", at: [1, 2, 1, 5]}
- {type: NAME, text: "b", at: [1, 6, 1, 7]}
- {type: DOUBLESLASH, text: "//", at: [1, 8, 1, 10]}
- {type: NAME, text: "c", at: [1, 11, 1, 12]}
- {type: RIGHTSHIFTEQUAL, text: ">>=", at: [1, 13, 1, 16]}
- {type: NAME, text: "d", at: [1, 17, 1, 18]}
- {type: RARROW, text: "->", at: [1, 19, 1, 21]}
- {type: NAME, text: "e", at: [1, 22, 1, 23]}
- {type: ELLIPSIS, text: "...", at: [1, 24, 1, 27]}
- {type: DOT, text: ".", at: [1, 28, 1, 29]}
- {type: DOT, text: ".", at: [1, 29, 1, 30]}
- {type: COLONEQUAL, text: ":=", at: [1, 31, 1, 33]}
- {type: NAME, text: "f", at: [1, 34, 1, 35]}
- {type: NOTEQUAL, text: "!=", at: [1, 36, 1, 38]}
- {type: EXCLAMATION, text: "!", at: [1, 39, 1, 40]}
- {type: NAME, text: "g", at: [1, 40, 1, 41]}
- {type: ATEQUAL, text: "@=", at: [1, 42, 1, 44]}
- {type: TILDE, text: "~", at: [1, 45, 1, 46]}
- {type: NAME, text: "h", at: [1, 46, 1, 47]}
- {type: NEWLINE, text: "\n", at: [1, 47, 1, 48]}
- {type: ENDMARKER, text: "", at: [2, 0, 2, 0]}
end: true
...
