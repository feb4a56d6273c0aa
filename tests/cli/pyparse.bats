#!/usr/bin/env bats
# The tree's stream and views. The answers in cases/trees are those of CPython 3.13's ast module.

load helper

# tree STATEMENTS: a document around some statements in YAML's flow style.
tree() {
    echo "{kind: ast, format: 1, end: true, tree: {node: Module, body: [$1]}}"
}

# refuses CODE FILTER MESSAGE: the first statement of CODE is refused once jq has changed it.
refuses() {
    run -1 pyparse -q <<<"$(pyparse --json -c "$1" | jq ".tree.body[0] |= ($2)")"
    contains "$output" "$3"
}

@test "the stream has the reference layout" {
    cd "$CASES/trees"
    for answer in *.yaml; do
        pyparse "${answer%.yaml}.py" | diff "$answer" -
    done
}

@test "a stream passes through unchanged" {
    for file in "$CASES"/{trees,front}/*.py; do
        pyparse "$file" >expected
        pyparse --json "$file" | jq -S . | pyparse | pyparse | diff expected -
    done
}

@test "--dump is ast.dump" {
    cd "$CASES/trees"
    for answer in *.dump; do
        pyparse --dump "${answer%.dump}.py" | diff "$answer" -
    done
    pyparse --dump -a -i 1 sparse_lists.py | diff sparse_lists.positions -
}

@test "--unparse is ast.unparse" {
    cd "$CASES/trees"
    for file in *.py; do
        pyparse --unparse "$file" | diff "${file%.py}.unparsed" -
    done
}

@test "unparsed text parses to the same tree" {
    for file in "$CASES"/{trees,front,symbols}/*.py; do
        pyparse --dump "$file" >expected
        pyparse --unparse "$file" | pyparse --dump | diff expected -
    done
}

@test "newer syntax survives the stream and the unparser" {
    code=$'lazy from a import b\nx = (t\'{y!r:>{z}}\', [*i for i in x], {**i for i in x})\nmatch x:\n    case +1:\n        pass'
    same "$code" "$(pyparse -c "$code" | pyparse --unparse)"
}

@test "type comments are unparsed" {
    code=$'x = 1 # type: int\ny = 2 # type: ignore[a]'
    same "$code" "$(pyparse --type-comments -c "$code" | pyparse --unparse)"
}

@test "contexts, positions and numbers that are left out are inferred" {
    for file in "$CASES"/trees/*.py; do
        pyparse --dump "$file" >expected
        pyparse --json "$file" | jq 'walk(if type == "object" then del(.ctx, .at) else . end)' |
            pyparse --dump | diff expected -
    done
    same "$(pyparse --dump -c 'x: f"{y}"')" "$(tree '{node: AnnAssign, target: {node: Name, id: x},
        annotation: {node: JoinedStr, values: [{node: FormattedValue, value: {node: Name, id: y}}]}}' | pyparse --dump)"
    same '[7,1,8,2]' "$(tree '{node: Expr, at: [7, 1, 8, 2], value: {node: Name, id: x}}' | pyparse --json | jq -c '.tree.body[0].value.at')"
}

@test "a tree is validated as compile() validates one" {
    refuses 'x' '.node = "Nonesuch"' '.tree.body[0].node: expected a class'
    refuses 'x' '.value' 'expected some sort of stmt, but got Name'
    refuses 'x' 'del(.value)' "expected the key 'value'"
    refuses 'x' '.value.ctx = "Store"' 'must have Load context but has Store'
    refuses 'x' '.value.id = "None"' "can't represent 'None'"
    refuses 'x = 1' '.targets[0] = .value' "can't be assigned to in Store context"
    refuses 'x += 1' '.op = "And"' 'expected a binary operator'
    refuses 'x += 1' '.target = {node: "Tuple"}' 'the target of AugAssign'
    refuses 'if x: y' '.body = []' 'empty body on If'
    refuses 'if x: y' '.body = [null]' 'expected a mapping'
    refuses '[x for x in y]' 'del(.value.generators)' 'comprehension with no generators'
    refuses 'a < b' '.value.ops += ["Lt"]' 'different number of comparators'
    refuses '{a: b}' '.value.keys = []' 'same number of keys as values'
    refuses 'def f(a=1): 1' '.args.args = []' 'more positional defaults'
    refuses 'f"{x!r}"' '.value.values[0].conversion = 1' 'a conversion must be'
    refuses $'try: a\nfinally: b' 'del(.finalbody)' 'neither except handlers nor finalbody'
    refuses $'match a:\n case [*b]: c' '.cases[0].pattern |= .patterns[0]' "can't use MatchStar here"
    refuses $'match a:\n case 1: c' '.cases[0].pattern.value = .subject' 'only match literals'
}

@test "--rows links each node to its parent and names its scope" {
    pyparse --rows -c $'class A:\n def f(a=d()):\n  return lambda: e(1)' >rows
    same '"A" "A.f.<locals>.<lambda>"' "$(jq 'select(.node == "Call").scope' rows | paste -sd ' ')"
    same '["Call","args",0,3,19,1]' "$(jq -sc '. as $all | last | [$all[.parent].node, .field, .index, .line, .column, .value]' rows)"
}

@test "--dot keeps the program's text as text" {
    need dot
    pyparse --dot -o tree.svg -c 'x = "<b>&\\N]"'
    contains "$(<tree.svg)" '&lt;b&gt;&amp;\\N]'
}

@test "a picture needs dot, and holds one graph" {
    run -2 env PATH="$PYSTAGE_BIN" pyparse --dot -o tree.png -c x
    contains "$output" 'install Graphviz'
    run -2 pyparse --dot -o tree.png "$CASES/trees"
    contains "$output" 'one graph'
    same '' "$(ls -A)"
}
