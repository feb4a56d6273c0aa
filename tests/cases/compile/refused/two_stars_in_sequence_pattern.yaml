---
kind: error
format: 1
file: "refused/two_stars_in_sequence_pattern.py"
error: {type: SyntaxError, message: "multiple starred names in sequence pattern", at: [2, 10, 2, 18]}
end: true
...
