---
kind: error
format: 1
file: "refused/async_with_in_module.py"
error: {type: SyntaxError, message: "'async with' outside async function", at: [1, 1, 1, 19]}
end: true
...
