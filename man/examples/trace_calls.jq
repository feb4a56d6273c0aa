# Rewrites a tree so that each function prints its name when it is called.
def print_statement($text):
  {node: "Expr", value: {node: "Call", func: {node: "Name", id: "print"}, args: [{node: "Constant", value: $text}]}};

(.. | objects | select(.node == "FunctionDef")) |= (.body = [print_statement("calling \(.name)")] + .body)
