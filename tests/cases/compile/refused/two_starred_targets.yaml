---
kind: error
format: 1
file: "refused/two_starred_targets.py"
error: {type: SyntaxError, message: "multiple starred expressions in assignment", at: [1, 1, 1, 7]}
end: true
...
