---
kind: error
format: 1
file: "refused/yield_outside_function.py"
error: {type: SyntaxError, message: "'yield' outside function", at: [1, 10, 1, 15]}
end: true
...
