---
kind: error
format: 1
file: "refused/starred_value_alone.py"
error: {type: SyntaxError, message: "can't use starred expression here", at: [1, 5, 1, 7]}
end: true
...
