---
kind: error
format: 1
file: "refused/bare_except_before_another.py"
error: {type: SyntaxError, message: "default 'except:' must be last", at: [2, 1, 2, 13]}
end: true
...
