---
kind: error
format: 1
file: "refused/first_repeated_keyword.py"
error: {type: SyntaxError, message: "keyword argument repeated: a", at: [1, 18, 1, 21]}
end: true
...
