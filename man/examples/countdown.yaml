# Bytecode written by hand. It keeps its counter on the stack, which no Python source can do.
kind: code
format: 1
code:
  name: <module>
  instructions:
  - {op: RESUME, arg: 0}
  - {op: LOAD_CONST, const: 3}
  - {label: again, op: LOAD_NAME, name: print}
  - {op: PUSH_NULL}
  - {op: COPY, arg: 3}
  - {op: CALL, arg: 1}
  - {op: POP_TOP}
  - {op: LOAD_CONST, const: 1}
  - {op: BINARY_OP, arg: 10} # subtract
  - {op: COPY, arg: 1}
  - {op: TO_BOOL}
  - {op: POP_JUMP_IF_FALSE, to: done}
  - {op: JUMP_BACKWARD, to: again}
  - {label: done, op: RETURN_VALUE}
end: true
