#!/usr/bin/env bats
# The answers in cases/compile are CPython 3.13's, written there by `reference.py code FILE`.

load helper

# ops ARGUMENT...: the opcodes of the module's own code, on one line.
ops() {
    pycomp --json "$@" | jq -r '[.code.instructions[].op] | join(" ")'
}

# repeat COUNT FORMAT: FORMAT for each of the numbers up to COUNT.
repeat() {
    seq "$1" | awk -v format="$2" '{ printf format, $1 }'
}

@test "the code and the refusals are CPython's" {
    cd "$CASES/compile"
    for answer in *.yaml refused/*.yaml; do
        same "$(<"$answer")" "$(pysym "${answer%.yaml}.py" 2>/dev/null | pycomp 2>/dev/null)"
    done
}

@test "warnings go to standard error with their lines" {
    cd "$CASES/compile"
    run -0 --separate-stderr pycomp -q warnings.py
    # shellcheck disable=SC2154
    same "$(grep -n '#' warnings.py | sed 's/:.*  # / /')" \
        "$(sed -n 's/^warnings.py:\([0-9]*\):[0-9]*: SyntaxWarning:/\1/p' <<<"$stderr")"
}

@test "-O drops assertions and -OO docstrings" {
    source=$'"doc"\nassert x\nif __debug__: y'
    contains "$(ops -c "$source")" 'LOAD_ASSERTION_ERROR'
    same 'RESUME LOAD_CONST STORE_NAME RETURN_CONST' "$(ops -O -c "$source")"
    same 'RESUME RETURN_CONST' "$(ops -OO -c "$source")"
}

@test "an expression is returned, and an interactive one printed" {
    same 'RESUME LOAD_NAME RETURN_VALUE' "$(pyparse -m eval -c x | ops)"
    same 'RESUME LOAD_CONST CALL_INTRINSIC_1 POP_TOP RETURN_CONST' "$(pyparse -m single -c 1 | ops)"
}

@test "newer syntax that needs no new instruction compiles" {
    same "$(ops -c $'try: pass\nexcept (A, B): pass')" "$(ops -c $'try: pass\nexcept A, B: pass')"
    run -0 pyvm -c '
lists = [[1, 2], [3]]
print([*x for x in lists], {*x for x in lists}, {**{x[0]: 0} for x in lists}, list(*x for x in lists))
match 1:
    case +1: print("one")'
    same $'[1, 2, 3] {1, 2, 3} {1: 0, 3: 0} [1, 2, 3]\none' "$output"
}

@test "newer syntax that does is refused by name" {
    run -1 pycomp -q -c 'x = t"{a}"'
    contains "$output" '1:5: SyntaxError: template strings are new in Python 3.14'
    for source in 'lazy import a' 'lazy from a import b'; do
        run -1 pycomp -q -c "$source"
        contains "$output" 'lazy imports are new in Python 3.15'
    done
}

@test "--no-optimize keeps what the optimizer would remove" {
    same 'RESUME LOAD_CONST LOAD_CONST BINARY_OP TO_BOOL POP_JUMP_IF_FALSE NOP LOAD_CONST RETURN_VALUE LOAD_CONST RETURN_VALUE' \
        "$(ops --no-optimize -c 'if 1 + 2: pass')"
}

@test "--no-optimize gives code that is sound and does the same" {
    pycomp --no-optimize "$CASES"/{compile,front}/*.py 2>/dev/null | pycomp -q
    cd "$CASES/run"
    for file in *.py; do
        same "$(pyvm "$file" 2>&1)" "$(pycomp --no-optimize "$file" | pyvm 2>&1)"
    done
}

@test "--passes shows the folded tree and only the passes that change something" {
    run -0 pycomp --passes -c 'def f(a): return a if 2 - 2 else a + a'
    contains "$output" 'test=Constant(value=0)'
    contains "$output" '== f, line 1: as generated'
    contains "$output" $'-      1  LOAD_FAST 0 (a)\n-      1  LOAD_FAST 0 (a)\n+      1  LOAD_FAST_LOAD_FAST 0 (a, a)'
    [[ $output != *assign-handlers* ]]
}

@test "--passes names cells both before and after they get their slots" {
    run -0 pycomp --passes -c 'def f(a, b): return lambda: b'
    contains "$output" $'-      1  LOAD_CLOSURE 0 (b)'
    contains "$output" $'+      1  LOAD_CLOSURE 1 (b)'
}

@test "--passes reports errors, and needs a tree" {
    run -1 pycomp --passes -c 'return'
    contains "$output" "'return' outside function"
    run -1 pycomp --passes <<<"$(pycomp -c pass)"
}

@test "a tree without positions compiles to sound code" {
    for file in "$CASES"/compile/*.py; do
        pyparse --json "$file"
    done | jq -c 'del(.. | .at?)' | pycomp 2>/dev/null | pycomp -q
}

@test "a future statement is known by its place in the tree, not by its position" {
    run -1 pycomp -q <<<"$(pyparse --json -c $'x\nfrom __future__ import annotations' | jq 'del(.. | .at?)')"
    contains "$output" 'must occur at the beginning of the file'
}

@test "a load of one of very many locals is checked outside the block that binds it" {
    { echo 'def f():' && repeat 70 ' v%d = 0\n' && echo ' if v70: return v1, v70'; } >many.py
    same 'LOAD_FAST v70 LOAD_FAST v1 LOAD_FAST_CHECK v70' \
        "$(pycomp --rows many.py | jq -r 'select(.op | startswith("LOAD_FAST")) | .op, .operand' | xargs)"
}

@test "a small file cannot ask for unbounded code" {
    for depth in $(seq 0 39); do
        printf '%*stry: pass\n%*sfinally:\n%*sdef f():\n' $((2 * depth)) '' $((2 * depth)) '' $((2 * depth + 1)) ''
    done >finally.py
    printf '%80spass\n' '' >>finally.py
    { printf 'match x:\n case ' && repeat 20000 'a%d, ' && echo ': pass'; } >captures.py
    for file in finally.py captures.py; do
        run -1 pycomp -q "$file"
        contains "$output" 'too much code'
    done
}

@test "a comprehension may have as many clauses as a tree has levels" {
    pycomp -q <<<"[0 $(repeat 12000 'for a in b%d ')]"
    run -1 pycomp -q <<<"[0 $(repeat 12001 'for a in b%d ')]"
    contains "$output" "too many nested 'for' clauses"
}
