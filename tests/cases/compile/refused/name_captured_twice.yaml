---
kind: error
format: 1
file: "refused/name_captured_twice.py"
error: {type: SyntaxError, message: "multiple assignments to name 'a' in pattern", at: [2, 14, 2, 26]}
end: true
...
