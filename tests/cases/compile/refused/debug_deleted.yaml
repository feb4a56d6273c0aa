---
kind: error
format: 1
file: "refused/debug_deleted.py"
error: {type: SyntaxError, message: "cannot delete __debug__", at: [1, 5, 1, 14]}
end: true
...
