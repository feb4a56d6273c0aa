---
kind: error
format: 1
file: "refused/break_out_of_except_star.py"
error: {type: SyntaxError, message: "'break', 'continue' and 'return' cannot appear in an except* block", at: [-1, 0, -1, 0]}
end: true
...
