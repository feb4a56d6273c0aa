scope:
  name: "top"
  type: module
  line: 0
  symbols:
  - {name: "a", binding: local, flags: [imported]}
  - {name: "d", binding: local, flags: [imported]}
  - {name: "e", binding: global_explicit, flags: [global]}
  - {name: "f", binding: local, flags: [assigned]}
  - {name: "h", binding: global_implicit, flags: [referenced]}
  - {name: "i", binding: local, flags: [assigned]}
  - {name: "int", binding: global_implicit, flags: [referenced]}
  - {name: "j", binding: local, flags: [assigned]}
  - {name: "k", binding: global_implicit, flags: [referenced]}
  - {name: "l", binding: local, flags: [assigned]}
  children: []
end: true
...
