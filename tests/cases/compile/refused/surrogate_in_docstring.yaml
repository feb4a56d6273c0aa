---
kind: error
format: 1
file: "refused/surrogate_in_docstring.py"
error: {type: SyntaxError, message: "'utf-8' codec can't encode character '\\ud800' in position 1: surrogates not allowed", at: null}
end: true
...
