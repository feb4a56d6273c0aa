#!/usr/bin/env bats
# The code stream as people write and edit it, and what the verifier refuses.

load helper

# program FIELDS ROW...: a row is an opcode and its other keys, such as 'LOAD_CONST, const: 1'.
program() {
    printf 'kind: code\nformat: 1\nend: true\ncode: {%s instructions: [\n' "${1:+$1,}"
    printf '  {op: %s},\n' "${@:2}"
    echo '  ]}'
}

# refused MESSAGE FIELDS ROW...
refused() {
    program "${@:2}" >bad.yaml
    run -1 pycomp -q bad.yaml
    contains "$output" 'bad.yaml:'
    contains "$output" "$1"
}

# assembled JQ-FILTER FIELDS ROW...
assembled() {
    program "${@:2}" | pycomp --json | jq -c ".code | $1"
}

ONE='LOAD_CONST, const: 1'
END='RETURN_CONST, const: null'

@test "the stream is laid out as the reference's, and passes through unchanged" {
    cd "$CASES/listing"
    pycomp handlers_and_lines_without_number.py | cmp - handlers_and_lines_without_number.yaml
    pycomp handlers_and_lines_without_number.yaml | cmp - handlers_and_lines_without_number.yaml
    same "$(pycomp .)" "$(pycomp --json . | jq -S . | pycomp)"
}

@test "const and name reuse what is there, add what is not, and keep the flags of arg" {
    same '[[1,true,{"float":"1.0"},null],["a","b"],[0,1,2,0,3,0,3]]' \
        "$(assembled '[.consts, .names, [.instructions[].arg]]' 'consts: [1], names: [a]' "$ONE" \
            'LOAD_CONST, const: true' 'LOAD_CONST, const: 1.0' "$ONE" 'LOAD_GLOBAL, name: b, arg: 1' \
            'LOAD_NAME, name: a, arg: 7' "$END")"
}

@test "a new local variable moves the numbered slots of cells" {
    same '[["a","new"],[2,1,2]]' "$(assembled '[.varnames, [.instructions[:3][].arg]]' 'varnames: [a], cellvars: [c]' \
        'LOAD_DEREF, arg: 1' 'STORE_FAST, name: new' 'LOAD_DEREF, name: c' RETURN_VALUE)"
}

@test "a row without at takes the position and handler before it" {
    same '[[7,null],[3,"L1"],[3,"L1"],[3,null],[3,"L1"],[4,null],[4,null]]' \
        "$(assembled '[.instructions[] | [.at[0], .catch.to]]' 'firstlineno: 7' NOP 'NOP, at: [3, 0, 3, 1], catch: {to: h}' \
            NOP 'NOP, catch: null' 'NOP, catch: {to: h}' "$END, at: [4, 0, 4, 1]" 'RERAISE, arg: 0, label: h')"
}

@test "stacksize is the larger of the stated and the needed, and unreachable code is legal" {
    same 2 "$(assembled .stacksize '' "$ONE" "$ONE" RETURN_VALUE POP_TOP POP_TOP)"
    same 9 "$(assembled .stacksize 'stacksize: 9' "$END")"
}

@test "rows and labels must be well formed" {
    refused '.code.instructions[0].op: expected an opcode of Python 3.13, not "LOAD"' '' LOAD
    refused 'EXTENDED_ARG is internal' '' 'EXTENDED_ARG, arg: 1'
    refused 'expected the key arg or const for LOAD_CONST' '' LOAD_CONST
    refused "expected the key 'to'" '' 'JUMP_FORWARD, arg: 1'
    refused 'bad.yaml:6: StreamError: .code.instructions[1]: no instruction has the label x' '' NOP 'JUMP_FORWARD, to: x'
    refused 'the label x is defined twice' '' 'NOP, label: x' "$END, label: x"
    refused 'expected a code flag' 'flags: [FAST]' "$END"
}

@test "operands must be in range" {
    refused 'an index below 1, the number of consts, but found 1' 'consts: [0]' 'RETURN_CONST, arg: 1'
    refused 'the number of names, but found 1' 'names: [a]' 'LOAD_GLOBAL, arg: 2' "$END"
    refused 'the number of local slots, but found 1' 'varnames: [a]' 'LOAD_FAST_LOAD_FAST, arg: 1' "$END"
    refused "one of cellvars or freevars, but found 'a'" '' 'LOAD_DEREF, name: a' "$END"
    refused 'an operand from 0 to 25, but found 26' '' "$END" 'BINARY_OP, arg: 26'
    refused 'an operand from 1 to' '' "$ONE" 'COPY, arg: 0' "$END"
    refused 'an operand of 1, 2, 4 or 8' '' "$END" 'SET_FUNCTION_ATTRIBUTE, arg: 3'
    refused 'a name in varnames for each parameter' 'argcount: 1, flags: [VARARGS], varnames: [a]' "$END"
}

@test "jumps must go their own way, to what they expect" {
    refused 'only JUMP_BACKWARD goes back' '' "$ONE, label: x" 'POP_JUMP_IF_NONE, to: x' "$END"
    refused 'a target that is not ahead' '' 'JUMP_BACKWARD, to: x' "$END, label: x"
    refused 'END_FOR and POP_TOP at its target' '' "$ONE" 'FOR_ITER, to: x' "$END, label: x"
}

@test "the stack must be deep enough, and agree on every path" {
    refused 'BINARY_OP, instruction 1 of <module>: expected a stack depth of at least 2, but found 1' '' \
        "$ONE" 'BINARY_OP, arg: 0' RETURN_VALUE
    refused 'with a stack depth of 1, but another path has 0' '' "$ONE, label: x" 'JUMP_BACKWARD, to: x'
    refused 'a return, raise or jump at the end' '' NOP
    refused 'more than 2^24 values' '' "$ONE" 'UNPACK_EX, arg: 4294967295' "$END"
    refused "its handler's depth to be at most 0, but found 1" '' "$ONE" 'UNARY_INVERT, catch: {to: h, depth: 1}' \
        "$END, catch: null" 'RERAISE, arg: 0, label: h'
}

@test "NULL and unbound variables must not be taken for values" {
    refused 'may be NULL' '' PUSH_NULL RETURN_VALUE
    refused 'may be NULL' '' "$ONE" PUSH_NULL 'SWAP, arg: 2' 'CALL, arg: 0' RETURN_VALUE
    refused 'may be NULL' '' "$ONE" "$ONE" 'POP_JUMP_IF_NONE, to: x' POP_TOP PUSH_NULL 'RETURN_VALUE, label: x'
    refused "'a' may be unbound" '' 'LOAD_FAST, name: a' RETURN_VALUE
    refused "'a' may be unbound" '' PUSH_NULL 'STORE_FAST, name: a' 'LOAD_FAST, name: a' RETURN_VALUE
    refused "'a' may be unbound" 'argcount: 1, varnames: [a]' 'LOAD_FAST, arg: 0, label: x' POP_TOP \
        'DELETE_FAST, arg: 0' 'JUMP_BACKWARD, to: x'
    refused "'v70' may be unbound" "varnames: [$(echo v{0..70},)]" 'LOAD_FAST, arg: 70' RETURN_VALUE
}

@test "frames must be set up once, at the start" {
    refused 'expected the flag GENERATOR' '' "$ONE" 'YIELD_VALUE, arg: 0' RETURN_VALUE
    refused 'to start with RETURN_GENERATOR' 'flags: [GENERATOR]' "$END"
    refused 'must run only once' 'flags: [GENERATOR]' 'RETURN_GENERATOR, label: x' POP_TOP 'JUMP_BACKWARD, to: x'
    refused 'an operand from 1 to 1, but found 2' 'freevars: [a]' 'COPY_FREE_VARS, arg: 2' "$END"
    refused 'only at the start' '' NOP 'COPY_FREE_VARS, arg: 0' "$END"
}

@test "code is verified wherever it is nested" {
    refused '.code.consts[0].tuple[0].code.instructions[0]: POP_TOP, instruction 0 of f' \
        'consts: [{tuple: [{code: {name: f, instructions: [{op: POP_TOP}]}}]}]' "$END"
}
