---
kind: error
format: 1
file: "refused/wildcard_before_other_cases.py"
error: {type: SyntaxError, message: "wildcard makes remaining patterns unreachable", at: [2, 10, 2, 11]}
end: true
...
