---
kind: error
format: 1
file: "refused/async_for_in_plain_function.py"
error: {type: SyntaxError, message: "'async for' outside async function", at: [2, 5, 2, 27]}
end: true
...
