"""Stands in for pytok: writes a tokens stream for each file that is named."""

import json
import sys
import tokenize

for path in sys.argv[1:]:
    with tokenize.open(path) as file:
        tokens = [
            {"type": tokenize.tok_name[token.exact_type], "text": token.string, "at": [*token.start, *token.end]}
            for token in tokenize.generate_tokens(file.readline)
        ]
    print(json.dumps({"kind": "tokens", "format": 1, "file": path, "tokens": tokens, "end": True}))
