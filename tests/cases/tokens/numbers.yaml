---
kind: tokens
format: 1
file: "numbers.py"
encoding: "utf-8"
tokens:
- {type: NUMBER, text: "0x_fF", at: [1, 0, 1, 5]}
- {type: NUMBER, text: "0o7", at: [1, 6, 1, 9]}
- {type: NUMBER, text: "0B1", at: [1, 10, 1, 13]}
- {type: NUMBER, text: "1_0.0_1e-1_0j", at: [1, 14, 1, 27]}
- {type: NUMBER, text: ".5", at: [1, 28, 1, 30]}
- {type: NUMBER, text: "5.", at: [1, 31, 1, 33]}
- {type: NUMBER, text: "1.", at: [1, 34, 1, 36]}
- {type: DOT, text: ".", at: [1, 36, 1, 37]}
- {type: NAME, text: "real", at: [1, 37, 1, 41]}
- {type: NUMBER, text: "1", at: [1, 42, 1, 43]}
- {type: NAME, text: "if", at: [1, 43, 1, 45]}
- {type: NUMBER, text: "1", at: [1, 46, 1, 47]}
- {type: NAME, text: "else", at: [1, 47, 1, 51]}
- {type: NUMBER, text: "00", at: [1, 52, 1, 54]}
- {type: NEWLINE, text: "\n", at: [1, 54, 1, 55]}
- {type: ENDMARKER, text: "", at: [2, 0, 2, 0]}
end: true
...
