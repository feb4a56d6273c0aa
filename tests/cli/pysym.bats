#!/usr/bin/env bats
# The answers in cases/symbols are CPython 3.13's tables, without the tree that comes before them.

load helper

CLOSURE=$'def f():\n    x = 1\n    def g(): return x\n    return g'

# edit CODE FILTER: the symbols of CODE as JSON, after jq has changed the first scope inside the module.
edit() {
    pysym --json -c "$1" | jq ".scope.children[0] |= ($2)"
}

# bind NAME BINDING: a jq filter for a scope.
bind() {
    echo "(.symbols[] | select(.name == \"$1\")).binding = \"$2\""
}

refuses() {
    run -1 pysym -q <<<"$(edit "$1" "$2")"
    contains "$output" 'does not fit the tree'
    contains "$output" "$3"
}

@test "the tables and the errors are CPython's" {
    cd "$CASES/symbols"
    for file in *.py; do
        same "$(<"${file%.py}.yaml")" "$(pyparse "$file" | pysym 2>/dev/null | sed -n '/^scope:\|^error:/,$p')"
    done
}

@test "a stream passes through unchanged" {
    for file in "$CASES"/{symbols,front}/*.py; do
        [[ $file == */error_* ]] && continue
        pysym "$file" >expected
        pysym --json "$file" | pysym | diff expected -
    done
}

@test "a lazy import stands only at the top level" {
    pysym -q -c 'if x: lazy import a'
    run -1 pysym -q -c 'def f(): lazy import a'
    contains "$output" 'lazy import not allowed inside functions'
    run -1 pysym -q -c $'try: lazy from a import b\nfinally: pass'
    contains "$output" 'lazy from ... import not allowed inside try/except blocks'
}

@test "a stated binding reaches the bytecode, also inside a comprehension" {
    edit 'def f(y): x = 1; return [x for _ in y]' "$(bind x global_explicit)" | pydis >listing
    grep -q 'STORE_GLOBAL .*(x)' listing
    grep -q 'LOAD_GLOBAL .*(x)' listing
}

@test "a closure can be undone or made" {
    edit "$CLOSURE" "$(bind x local) | .children[0] |= ($(bind x global_implicit))" | pydis >undone
    run -1 grep -q DEREF undone
    edit $'def f(y):\n    def g():\n        global y\n        return y' "$(bind y cell) | .children[0] |= ($(bind y free))" | pydis >made
    grep -q 'LOAD_DEREF .*(y)' made
}

@test "symbols that are left out are derived" {
    pydis -c "$CLOSURE" >expected
    edit "$CLOSURE" 'del(.symbols, .line, .children[0].symbols)' | pydis | diff expected -
}

@test "a scope that does not fit the tree is refused" {
    refuses "$CLOSURE" '.children = []' 'expected 1 children, not 0'
    refuses "$CLOSURE" '.type = "class"' "expected function 'f', not class 'f'"
    contains "$output" '.scope.children[0].type'
    refuses "$CLOSURE" "$(bind x local)" "'x' is free in 'g' (line 3), but no enclosing scope has it as a cell"
    refuses 'class A: x = 1' "$(bind x cell)" "'x' cannot be cell"
    refuses '(x for x in y)' "$(bind .0 global_explicit)" "'.0' cannot be global_explicit"
}

@test "--rows resolves uses through child scopes" {
    cat >uses.py <<'END'
from __future__ import annotations
import direct, shadowed, in_class, annotated, in_comprehension, unused, exported
def f(shadowed, captured: annotated, ignored):
    spare = [in_comprehension for unused in shadowed if unused]
    return lambda: captured
class A:
    in_class = in_class
    ignored = 1
    def m(self): return self, direct, A, f, ignored
__all__ = ["exported"]
def g(counted, deleted): counted += 1; del deleted
END
    same '<module>:__all__:10 <module>:annotations:1 <module>:g:11 <module>:shadowed:2 <module>:unused:2 f:ignored:3 f:spare:4 A:ignored:8 A:m:9' \
        "$(pysym --rows uses.py | jq -r 'select(.used | not) | "\(.scope):\(.name):\(.line)"' | paste -sd ' ')"
}

@test "--dot joins a free variable to its cell" {
    need dot
    pysym --dot -o scopes.svg -c "$CLOSURE"
    contains "$(<scopes.svg)" 'f.&lt;locals&gt;.g'
    same 1 "$(grep -c stroke-dasharray scopes.svg)"
}
