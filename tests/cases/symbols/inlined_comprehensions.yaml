scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "f", binding: local, flags: [assigned]}
  children:
  - name: "f"
    type: function
    line: 1
    symbols:
    - {name: "a", binding: local, flags: [parameter, referenced]}
    - {name: "b", binding: local, flags: [assigned, referenced]}
    - {name: "x", binding: cell, flags: [assigned, comp_cell]}
    - {name: "y", binding: local, flags: [assigned, referenced]}
    - {name: "z", binding: local, flags: [assigned]}
    children:
    - name: "lambda"
      type: function
      line: 2
      symbols:
      - {name: "x", binding: free, flags: [referenced]}
      children: []
    - name: "genexpr"
      type: function
      line: 3
      symbols:
      - {name: ".0", binding: local, flags: [parameter]}
      - {name: "w", binding: local, flags: [assigned, referenced]}
      children: []
end: true
...
