---
kind: error
format: 1
file: "refused/yield_from_in_async_function.py"
error: {type: SyntaxError, message: "'yield from' inside async function", at: [1, 16, 1, 28]}
end: true
...
