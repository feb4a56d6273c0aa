# for number in range(3): print(number * 10)
kind: code
format: 1
file: by_hand
code:
  instructions:
  - {op: LOAD_NAME, name: range}
  - {op: PUSH_NULL}
  - {op: LOAD_CONST, const: 3}
  - {op: CALL, arg: 1}
  - {op: GET_ITER}
  - {label: next, op: FOR_ITER, to: done}
  - {op: STORE_NAME, name: number}
  - {op: LOAD_NAME, name: print}
  - {op: PUSH_NULL}
  - {op: LOAD_NAME, name: number}
  - {op: LOAD_CONST, const: 10}
  - {op: BINARY_OP, arg: 5}  # *
  - {op: CALL, arg: 1}
  - {op: POP_TOP}
  - {op: JUMP_BACKWARD, to: next}
  - {label: done, op: END_FOR}
  - {op: POP_TOP}
  - {op: RETURN_CONST, const: null}
end: true
