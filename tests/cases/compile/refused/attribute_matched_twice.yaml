---
kind: error
format: 1
file: "refused/attribute_matched_twice.py"
error: {type: SyntaxError, message: "attribute name repeated in class pattern: a", at: [2, 19, 2, 20]}
end: true
...
