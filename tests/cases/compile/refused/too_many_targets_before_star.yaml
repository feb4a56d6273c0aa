---
kind: error
format: 1
file: "refused/too_many_targets_before_star.py"
error: {type: SyntaxError, message: "too many expressions in star-unpacking assignment", at: [1, 1, 1, 515]}
end: true
...
