---
kind: error
format: 1
file: "refused/type_parameter_without_default_after_one.py"
error: {type: SyntaxError, message: "non-default type parameter 'U' follows default type parameter", at: [1, 16, 1, 17]}
end: true
...
