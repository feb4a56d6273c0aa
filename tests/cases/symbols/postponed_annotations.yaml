scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "annotations", binding: local, flags: [imported]}
  - {name: "f", binding: local, flags: [assigned]}
  children:
  - name: "f"
    type: function
    line: 3
    symbols:
    - {name: "a", binding: local, flags: [parameter]}
    - {name: "b", binding: local, flags: [assigned, annotated]}
    children: []
end: true
...
