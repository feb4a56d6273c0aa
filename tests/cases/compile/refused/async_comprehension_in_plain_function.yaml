---
kind: error
format: 1
file: "refused/async_comprehension_in_plain_function.py"
error: {type: SyntaxError, message: "asynchronous comprehension outside of an asynchronous function", at: [1, 10, 1, 30]}
end: true
...
