---
kind: error
format: 1
file: "refused/return_outside_function.py"
error: {type: SyntaxError, message: "'return' outside function", at: [1, 10, 1, 16]}
end: true
...
