---
kind: error
format: 1
file: "refused/capture_before_other_cases.py"
error: {type: SyntaxError, message: "name capture 'a' makes remaining patterns unreachable", at: [2, 10, 2, 11]}
end: true
...
