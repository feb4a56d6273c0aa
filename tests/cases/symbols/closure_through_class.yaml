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
    - {name: "C", binding: local, flags: [assigned]}
    - {name: "x", binding: cell, flags: [parameter]}
    - {name: "y", binding: cell, flags: [parameter]}
    children:
    - name: "C"
      type: class
      line: 2
      symbols:
      - {name: "m", binding: local, flags: [assigned]}
      - {name: "x", binding: local, flags: [assigned, free_class]}
      - {name: "y", binding: free, flags: []}
      children:
      - name: "m"
        type: function
        line: 4
        symbols:
        - {name: "__class__", binding: free, flags: [referenced]}
        - {name: "self", binding: local, flags: [parameter]}
        - {name: "super", binding: global_implicit, flags: [referenced]}
        - {name: "x", binding: free, flags: [referenced]}
        - {name: "y", binding: free, flags: [referenced]}
        children: []
end: true
...
