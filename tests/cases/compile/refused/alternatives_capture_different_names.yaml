---
kind: error
format: 1
file: "refused/alternatives_capture_different_names.py"
error: {type: SyntaxError, message: "alternative patterns bind different names", at: [2, 10, 2, 19]}
end: true
...
