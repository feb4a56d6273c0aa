---
kind: error
format: 1
file: "error_open_bracket.py"
encoding: "utf-8"
tokens:
- {type: NAME, text: "x", at: [1, 0, 1, 1]}
- {type: EQUAL, text: "=", at: [1, 2, 1, 3]}
- {type: LPAR, text: "(", at: [1, 4, 1, 5]}
- {type: NUMBER, text: "1", at: [1, 5, 1, 6]}
- {type: COMMA, text: ",", at: [1, 6, 1, 7]}
- {type: NL, text: "\n", at: [1, 7, 1, 8]}
- {type: NUMBER, text: "2", at: [2, 0, 2, 1]}
- {type: NL, text: "", at: [2, 1, 2, 2]}
error: {type: SyntaxError, message: "unexpected EOF in multi-line statement", at: [2, 0, null, null]}
end: true
...
