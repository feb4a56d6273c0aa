---
kind: tokens
format: 1
file: "empty_file.py"
encoding: "utf-8"
tokens:
- {type: ENDMARKER, text: "", at: [1, 0, 1, 0]}
end: true
...
