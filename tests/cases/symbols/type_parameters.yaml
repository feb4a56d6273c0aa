scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "A", binding: local, flags: [assigned]}
  children:
  - name: "A"
    type: type_parameters
    line: 1
    symbols:
    - {name: ".generic_base", binding: local, flags: [assigned, referenced]}
    - {name: ".type_params", binding: cell, flags: [assigned, referenced]}
    - {name: "V", binding: local, flags: [assigned]}
    - {name: "_A__T", binding: cell, flags: [assigned]}
    children:
    - name: "__T"
      type: type_variable
      line: 1
      symbols:
      - {name: "__U", binding: global_implicit, flags: [referenced]}
      children: []
    - name: "A"
      type: class
      line: 1
      symbols:
      - {name: ".type_params", binding: free, flags: [referenced]}
      - {name: "B", binding: local, flags: [assigned]}
      - {name: "_A__T", binding: free, flags: []}
      - {name: "_A__U", binding: local, flags: [assigned]}
      - {name: "__type_params__", binding: local, flags: [assigned]}
      - {name: "m", binding: local, flags: [assigned]}
      children:
      - name: "m"
        type: type_parameters
        line: 3
        symbols:
        - {name: ".defaults", binding: local, flags: [parameter]}
        - {name: ".kwdefaults", binding: local, flags: [parameter]}
        - {name: "W", binding: local, flags: [assigned]}
        - {name: "_A__T", binding: free, flags: [referenced]}
        - {name: "__classdict__", binding: free, flags: [referenced, free_class]}
        children:
        - name: "W"
          type: type_variable
          line: 3
          symbols:
          - {name: "_A__U", binding: global_implicit, flags: [referenced]}
          - {name: "__classdict__", binding: free, flags: [referenced]}
          children: []
        - name: "m"
          type: function
          line: 3
          symbols:
          - {name: "k", binding: local, flags: [parameter]}
          - {name: "self", binding: local, flags: [parameter]}
          children: []
      - name: "B"
        type: type_parameters
        line: 4
        symbols:
        - {name: "X", binding: local, flags: [assigned]}
        - {name: "__classdict__", binding: free, flags: [referenced, free_class]}
        children:
        - name: "B"
          type: type_alias
          line: 4
          symbols:
          - {name: "_A__U", binding: global_implicit, flags: [referenced]}
          - {name: "__classdict__", binding: free, flags: [referenced]}
          children: []
end: true
...
