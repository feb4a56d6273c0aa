#!/usr/bin/env bats
# The grammar and its errors. The answers in cases/syntax are CPython 3.13's, and 3.15's for newer_syntax.py.
# In a .refused file each program is followed by a line `#> CLASS POSITION MESSAGE`.

load helper

# The error of each document on standard input, or "accepted".
verdicts() {
    jq -r '.error | if . then "#> \(.type) \(.at | tojson) \(.message)" else "accepted" end'
}

# verdict OPTION...
verdict() {
    pyparse --json "$@" 2>/dev/null | verdicts || true
}

# repeated COUNT TEXT
repeated() {
    awk -v count="$1" -v text="$2" 'BEGIN { while (count--) printf "%s", text }'
}

@test "trees are CPython's, with their positions" {
    cd "$CASES/syntax"
    for file in *.py; do
        pyparse "$file" | diff "${file%.py}.yaml" -
    done
}

@test "errors are CPython's, from source and from tokens" {
    cat "$CASES"/syntax/*.refused | awk '/^#> / { print >"answers"; n++; next } { print >sprintf("%04d.py", n) }'
    verdict --python 3.13 . | diff answers -
    pytok --python 3.13 . >tokens.yaml 2>/dev/null || true
    verdict --python 3.13 tokens.yaml | diff answers -
}

@test "each newer form is refused before its version" {
    same accepted "$(verdict --python 3.14 -c $'t"a"\ntry: pass\nexcept A, B: pass')"
    for code in 'lazy import a' '[*a for a in b]' '{**a for a in b}' $'match a:\n case +1: pass'; do
        contains "$(verdict --python 3.14 -c "$code")" SyntaxError
    done
    contains "$(verdict -c 't"a" "b"')" '[1,1,1,9] cannot mix t-string literals'
    contains "$(verdict -c 'lazy from __future__ import annotations')" 'is not allowed'
    contains "$(verdict -c $'try: pass\nexcept A, B as c: pass')" 'must be parenthesized'
}

@test "eval takes one expression, and single one statement" {
    same accepted "$(verdict -m eval -c $'a, b\n\n')"
    same '#> SyntaxError [1,3,1,4] invalid syntax' "$(verdict -m eval -c 'a = 1')"
    same '#> SyntaxError [1,0,1,0] invalid syntax' "$(verdict -m eval -c 'a +')"
    contains "$(verdict -m eval -c $'a\n  ')" '[2,2,2,-1] unexpected indent'
    same accepted "$(verdict -m single -c $'if a: b\n')"
    contains "$(verdict -m single -c $'a\nb')" '[1,2,1,3] multiple statements'
}

@test "type comments go where the grammar has a place for them" {
    code=$'def f(a, # type: A\n *b # type: B\n ):\n # type: (...) -> C\n for c in d: # type: D\n  e = 1 # type: E'
    same 'A,B,(...) -> C,D,E' "$(pyparse --type-comments --json -c "$code" |
        jq -r '.tree.body[0] | [.args.args[0], .args.vararg, ., .body[0], .body[0].body[0]] | map(.type_comment) | join(",")')"
    contains "$(verdict --type-comments -c 'a += 1 # type: A')" 'invalid syntax'
    contains "$(verdict --type-comments -c $'def f(): # type: A\n # type: B\n pass')" 'two type comments'
}

@test "a string warns once, of its first unknown escape" {
    run -0 pyparse -q -c $'with ("""\né\\d\\e""") as a: b"\\400"'
    same 2 "$(grep -c SyntaxWarning <<<"$output")"
    contains "$output" ":2:2: SyntaxWarning: invalid escape sequence '\\d'"
    contains "$output" "invalid octal escape sequence '\\400'"
}

@test "literals and names that have no value are refused" {
    same accepted "$(verdict -c "$(repeated 4300 9)")"
    contains "$(verdict -c "$(repeated 4301 9)")" '[1,0,1,0] Exceeds the limit (4300 digits)'
    contains "$(verdict -c 'Ｎone = 1')" "can't represent 'None'"
}

@test "nesting is taken as deep as CPython takes it, and refused past the limit" {
    for link in '-' 'not ' 'a ** ' 'a + ' 'a.' 'lambda: ' 'a if b else '; do
        echo "$(repeated 10000 "$link")a" >deep.py
        pyparse -q deep.py
        echo "$(repeated 100000 "$link")a" >deep.py
        run -1 pyparse -q deep.py
        [[ $output == *'too complex'* || $output == *'recursion depth'* ]]
    done
    { echo 'if a: b' && repeated 20000 'elif a: b\n'; } >deep.py
    run -1 pyparse -q deep.py
    contains "$output" 'too complex'
}

@test "a mistake deep inside brackets is not read again at every level" {
    while IFS='|' read -r opening closing; do
        echo "$(repeated 90 "$opening")a b?$(repeated 90 "$closing")" >nested.py
        run -1 timeout 60 pyparse -q nested.py
        contains "$output" SyntaxError
    done <<'SHAPES'
(|)
[*|]
{a: |}
f(a=|)
f(*|)
a[|]
a + b * (|)
[a for |]
[a for b in |]
(lambda a=|: 1)
f"{|}"
print [|]
SHAPES
}

@test "a long valid list does not hide the mistake after it" {
    printf 'x = [%s]\nf(a b)\n' "$(repeated 50000 'a[0], ')" >long.py
    contains "$(verdict long.py)" '[2,3,2,6] invalid syntax. Perhaps you forgot a comma?'
}
