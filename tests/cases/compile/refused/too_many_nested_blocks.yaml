---
kind: error
format: 1
file: "refused/too_many_nested_blocks.py"
error: {type: SyntaxError, message: "too many statically nested blocks", at: [1, 69, 1, 70]}
end: true
...
