---
kind: error
format: 1
file: "refused/return_value_in_async_generator.py"
error: {type: SyntaxError, message: "'return' with value in async generator", at: [3, 5, 3, 13]}
end: true
...
