scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "f", binding: local, flags: [assigned]}
  children:
  - {name: "lambda", type: function, line: 2, symbols: [], children: []}
  - {name: "lambda", type: function, line: 1, symbols: [], children: []}
  - {name: "lambda", type: function, line: 2, symbols: [], children: []}
  - name: "lambda"
    type: function
    line: 2
    symbols:
    - {name: "b", binding: global_implicit, flags: [referenced]}
    children: []
  - name: "lambda"
    type: function
    line: 2
    symbols:
    - {name: "d", binding: global_implicit, flags: [referenced]}
    children: []
  - name: "lambda"
    type: function
    line: 2
    symbols:
    - {name: "c", binding: global_implicit, flags: [referenced]}
    children: []
  - name: "f"
    type: function
    line: 2
    symbols:
    - {name: "E", binding: global_implicit, flags: [referenced]}
    - {name: "a", binding: local, flags: [parameter]}
    - {name: "b", binding: local, flags: [parameter]}
    - {name: "c", binding: local, flags: [parameter]}
    - {name: "d", binding: local, flags: [parameter]}
    - {name: "g", binding: local, flags: [assigned]}
    - {name: "h", binding: local, flags: [assigned]}
    children:
    - {name: "g", type: function, line: 6, symbols: [], children: []}
    - {name: "h", type: function, line: 8, symbols: [], children: []}
end: true
...
