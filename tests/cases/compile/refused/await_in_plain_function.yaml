---
kind: error
format: 1
file: "refused/await_in_plain_function.py"
error: {type: SyntaxError, message: "'await' outside async function", at: [1, 10, 1, 17]}
end: true
...
