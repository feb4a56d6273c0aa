---
kind: error
format: 1
file: "refused/break_in_loop_else.py"
error: {type: SyntaxError, message: "'break' outside loop", at: [2, 7, 2, 12]}
end: true
...
