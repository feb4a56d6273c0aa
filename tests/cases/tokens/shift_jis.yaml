---
kind: tokens
format: 1
file: "shift_jis.py"
encoding: "shift_jis"
tokens:
- {type: COMMENT, text: "# -*- coding: shift_jis -*-", at: [1, 0, 1, 27]}
- {type: NL, text: "\n", at: [1, 27, 1, 28]}
- {type: NAME, text: "x", at: [2, 0, 2, 1]}
- {type: EQUAL, text: "=", at: [2, 2, 2, 3]}
- {type: STRING, text: "\"表\\n~〜\"", at: [2, 4, 2, 11]}
- {type: NEWLINE, text: "\n", at: [2, 11, 2, 12]}
- {type: ENDMARKER, text: "", at: [3, 0, 3, 0]}
end: true
...
