---
kind: error
format: 1
file: "refused/debug_as_parameter.py"
error: {type: SyntaxError, message: "cannot assign to __debug__", at: [1, 13, 1, 22]}
end: true
...
