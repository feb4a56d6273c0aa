---
kind: tokens
format: 1
file: "fstring_parts.py"
encoding: "utf-8"
tokens:
- {type: FSTRING_START, text: "f\"", at: [1, 0, 1, 2]}
- {type: FSTRING_MIDDLE, text: "a{", at: [1, 2, 1, 4]}
- {type: FSTRING_MIDDLE, text: "b}", at: [1, 5, 1, 7], gap: "{"}
- {type: FSTRING_MIDDLE, text: "\\N{DASH}", at: [1, 8, 1, 16], gap: "}"}
- {type: LBRACE, text: "{", at: [1, 16, 1, 17]}
- {type: NAME, text: "x", at: [1, 17, 1, 18]}
- {type: EXCLAMATION, text: "!", at: [1, 18, 1, 19]}
- {type: NAME, text: "r", at: [1, 19, 1, 20]}
- {type: COLON, text: ":", at: [1, 20, 1, 21]}
- {type: FSTRING_MIDDLE, text: ">", at: [1, 21, 1, 22]}
- {type: LBRACE, text: "{", at: [1, 22, 1, 23]}
- {type: NAME, text: "w", at: [1, 23, 1, 24]}
- {type: RBRACE, text: "}", at: [1, 24, 1, 25]}
- {type: FSTRING_MIDDLE, text: "", at: [1, 25, 1, 25]}
- {type: RBRACE, text: "}", at: [1, 25, 1, 26]}
- {type: LBRACE, text: "{", at: [1, 26, 1, 27]}
- {type: NAME, text: "y", at: [1, 27, 1, 28]}
- {type: COLON, text: ":", at: [1, 28, 1, 29]}
- {type: FSTRING_MIDDLE, text: "", at: [1, 29, 1, 29]}
- {type: RBRACE, text: "}", at: [1, 29, 1, 30]}
- {type: LBRACE, text: "{", at: [1, 30, 1, 31]}
- {type: NAME, text: "z", at: [1, 31, 1, 32]}
- {type: COLON, text: ":", at: [1, 32, 1, 33]}
- {type: FSTRING_MIDDLE, text: "", at: [1, 33, 1, 33]}
- {type: LBRACE, text: "{", at: [1, 33, 1, 34]}
- {type: LBRACE, text: "{", at: [1, 34, 1, 35]}
- {type: NUMBER, text: "1", at: [1, 35, 1, 36]}
- {type: RBRACE, text: "}", at: [1, 36, 1, 37]}
- {type: RBRACE, text: "}", at: [1, 37, 1, 38]}
- {type: FSTRING_MIDDLE, text: "", at: [1, 38, 1, 38]}
- {type: RBRACE, text: "}", at: [1, 38, 1, 39]}
- {type: FSTRING_END, text: "\"", at: [1, 39, 1, 40]}
- {type: FSTRING_START, text: "rf\"", at: [1, 41, 1, 44]}
- {type: FSTRING_MIDDLE, text: "\\N", at: [1, 44, 1, 46]}
- {type: LBRACE, text: "{", at: [1, 46, 1, 47]}
- {type: NAME, text: "x", at: [1, 47, 1, 48]}
- {type: RBRACE, text: "}", at: [1, 48, 1, 49]}
- {type: FSTRING_END, text: "\"", at: [1, 49, 1, 50]}
- {type: FSTRING_START, text: "f\"\"\"", at: [1, 51, 1, 55]}
- {type: LBRACE, text: "{", at: [1, 55, 1, 56]}
- {type: NAME, text: "a", at: [1, 56, 1, 57]}
- {type: COMMENT, text: "# c", at: [1, 58, 1, 61]}
- {type: NL, text: "\n", at: [1, 61, 1, 62]}
- {type: COLON, text: ":", at: [2, 0, 2, 1]}
- {type: FSTRING_MIDDLE, text: "\n", at: [2, 1, 3, 0]}
- {type: RBRACE, text: "}", at: [3, 0, 3, 1]}
- {type: FSTRING_END, text: "\"\"\"", at: [3, 1, 3, 4]}
- {type: NEWLINE, text: "\n", at: [3, 4, 3, 5]}
- {type: ENDMARKER, text: "", at: [4, 0, 4, 0]}
end: true
...
