scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "_", binding: local, flags: [assigned]}
  - {name: "a", binding: global_explicit, flags: [global]}
  - {name: "b", binding: global_implicit, flags: [referenced]}
  - {name: "f", binding: local, flags: [assigned]}
  children:
  - name: "f"
    type: function
    line: 2
    symbols:
    - {name: "b", binding: global_implicit, flags: [referenced]}
    - {name: "c", binding: cell, flags: [assigned]}
    children:
    - name: "genexpr"
      type: function
      line: 3
      symbols:
      - {name: ".0", binding: local, flags: [parameter]}
      - {name: "_", binding: local, flags: [assigned]}
      - {name: "c", binding: free, flags: [assigned, nonlocal]}
      children: []
end: true
...
