---
kind: error
format: 1
file: "refused/f_string_as_pattern.py"
error: {type: SyntaxError, message: "patterns may only match literals and attribute lookups", at: [2, 10, 2, 16]}
end: true
...
