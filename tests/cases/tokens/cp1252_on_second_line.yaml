---
kind: tokens
format: 1
file: "cp1252_on_second_line.py"
encoding: "cp1252"
tokens:
- {type: COMMENT, text: "#!/usr/bin/env python", at: [1, 0, 1, 21]}
- {type: NL, text: "\n", at: [1, 21, 1, 22]}
- {type: COMMENT, text: "# vim: set fileencoding=cp1252 :", at: [2, 0, 2, 32]}
- {type: NL, text: "\n", at: [2, 32, 2, 33]}
- {type: NAME, text: "x", at: [3, 0, 3, 1]}
- {type: EQUAL, text: "=", at: [3, 2, 3, 3]}
- {type: STRING, text: "\"€\"", at: [3, 4, 3, 7]}
- {type: NEWLINE, text: "\n", at: [3, 7, 3, 8]}
- {type: ENDMARKER, text: "", at: [4, 0, 4, 0]}
end: true
...
