#!/usr/bin/env bats
# The stored listings are those of CPython's own dis, with 0x0 for addresses.

load helper

@test "the listing is dis's, from source, a stream and a .pyc file" {
    cd "$CASES/listing"
    for source in *.py; do
        expected=$(<"${source%.py}.dis")
        same "$expected" "$(pydis "$source")"
        same "$expected" "$(pytok "$source" | pyparse | pysym | pycomp | pydis)"
        same "$expected" "$(pycomp --pyc -o - "$source" | pydis --from pyc | tail -n +5)"
    done
}

@test "-O and -C show offsets and caches" {
    cd "$CASES/listing"
    same "$(<every_kind_of_operand.offsets-caches)" "$(pydis -OC every_kind_of_operand.py)"
}

@test "-P shows positions" {
    cd "$CASES/pyc"
    same "$(<sample.3.14.positions)" "$(pydis -P sample.3.14.pyc | tail -n +5)"
    contains "$(pydis -P -c 'é = 1')" '1:5-1:6            LOAD_CONST'
}

@test "a .pyc file of each version is shown as that version's dis shows it" {
    cd "$CASES/pyc"
    for minor in {7..15}; do
        run -0 pydis "sample.3.$minor.pyc"
        same "# sample.3.$minor.pyc: Python 3.$minor bytecode" "${lines[0]}"
        contains "${lines[1]}" '# invalidation: checked hash '
        same '# source: sample.py (up to date)' "${lines[2]}"
        same "$(<"sample.3.$minor.dis")" "$(tail -n +5 <<<"$output")"
    done
}

@test "the header says whether a cache is stale, wherever its folder has gone" {
    mkdir old
    echo 'x = 1' >old/m.py
    touch -d '2020-02-03 04:05:06 UTC' old/m.py
    pycomp --pyc old/m.py
    mv old new
    cache=new/__pycache__/m.cpython-313.pyc
    contains "$(pydis $cache)" $'timestamp 2020-02-03 04:05:06 UTC, size 6\n# source: new/m.py (up to date)'
    touch new/m.py
    contains "$(pydis $cache)" 'new/m.py (stale)'
    rm new/m.py
    contains "$(pydis $cache)" 'old/m.py (not found)'
}

@test "--function takes a name or a qualified name, in any file of a batch" {
    printf 'class A:\n def f(s): return lambda: 1\nclass B:\n def f(s): pass\n' >a.py
    echo pass >b.py
    same $'A.f\nA.f.<locals>.<lambda>\nB.f' "$(pydis --rows --function f a.py b.py | jq -r .function | uniq)"
    same 'B.f' "$(pydis --rows --function B.f . | jq -r .function | uniq)"
    run -1 pydis --function g a.py b.py
    same 'pydis: there is no function named g' "$output"
}

@test "--source quotes decoded lines, and says so when it cannot" {
    printf '# coding: latin-1\r\nx = "\xe9"\r\n' >a.py
    contains "$(pydis --source a.py)" $'\n# x = "é"\n  2 '
    pycomp a.py >a.yaml
    same "$(pydis --source a.py)" "$(pydis --source a.yaml)"
    rm a.py
    run -0 --separate-stderr pydis --source a.yaml
    same "$(pydis a.yaml)" "$output"
    # shellcheck disable=SC2154 # set by run
    contains "$stderr" 'the source cannot be read'
}

@test "color adds escapes and nothing else, and -H adds the file's name" {
    source=$CASES/listing/every_kind_of_operand.py
    run -0 pydis --color always --source -OC "$source"
    contains "$output" $'\e[36mRESUME\e[0m'
    same "$(pydis --source -OC "$source")" "$(pydis --color always --source -OC "$source" | sed 's/\x1b\[[0-9]*m//g')"
    same "==> $source <==" "$(pydis -H "$source" | sed -n 1p)"
}

@test "rows resolve operands, and are the same from pycomp, --json and --yaml" {
    same '["f",2,"LOAD_GLOBAL",1,"len",1]' "$(pydis --rows -c 'def f(): len()' |
        jq -c 'select(.op == "LOAD_GLOBAL") | [.function, .offset, .op, .arg, .operand, .line]')"
    cd "$CASES/listing"
    rows=$(pydis --rows .)
    same "$rows" "$(pycomp --rows .)"
    same "$(jq -c . <<<"$rows")" "$(pydis --json . | jq -c '{file} + .instructions[]')"
    same "$(pydis --json . | jq -c .)" "$(pydis --yaml . |
        python_with_yaml -c 'import json, sys, yaml; [print(json.dumps(d)) for d in yaml.safe_load_all(sys.stdin)]' | jq -c .)"
}

@test "--stats counts over all inputs" {
    echo 'a = b' >one.py
    echo 'c = d = e' >two.py
    run -0 pydis --stats one.py two.py
    same $'2 files\n2 code objects\n10 instructions\n20 bytes\n3 30.0% STORE_NAME' \
        "$(printf '%s\n' "${lines[@]:0:5}" | awk '{ $1 = $1; print }')"
}

@test "--cfg has true, false, loop and exception edges" {
    run -0 pydis --cfg --function total "$CASES/pyc/sample.py"
    same $'None\ndone\nexception\nfalse\nloop\nnext\nnot None\ntrue' \
        "$(grep -oP 'label="\K[^"]+' <<<"$output" | sort -u)"
    same 2 "$(grep -c '"loop"' <<<"$output")" # the handler's jump back for `break` is none
    same $'f0_0 -> f0_1 true\nf0_0 -> f0_2 false' \
        "$(pydis --cfg -c 'if a: b' | sed -n 's/ *\(.* -> [^ ]*\) .label="\([a-z]*\).*/\1 \2/p')"
}

@test "--cfg keeps text as text, and draws every version" {
    need dot
    pydis --cfg -o graph.svg -c 'x = "</b> & <i>"'
    contains "$(<graph.svg)" '&lt;/b&gt; &amp; &lt;i&gt;'
    same 9 "$(pydis --cfg "$CASES"/pyc/*.pyc | dot -Tplain | grep -c '^stop')"
}

@test "--diff ignores lines, offsets and the numbering of constants" {
    printf 'class C:\n def f(a):\n  return 1, a\n def g(): pass\n' >old.py
    printf '\n\nclass C:\n\n def f(a):\n  "doc"\n  return 1, a\n def g(): pass\n' >new.py
    same '0 changed, 4 the same' "$(pydis --diff old.py new.py)"
}

@test "--diff shows changed, added and removed instructions and functions" {
    printf 'def f(a): return a + 1\ndef gone(): pass\n' >old.py
    printf 'def f(a): return -a + 2\n' >new.py
    same "$(
        cat <<'END'
old.py:f              new.py:f
     RESUME 0              RESUME 0
     LOAD_FAST a           LOAD_FAST a
     LOAD_CONST 1   |      UNARY_NEGATIVE
                    >      LOAD_CONST 2
     BINARY_OP +           BINARY_OP +
     RETURN_VALUE          RETURN_VALUE

1 changed, 0 the same
END
    )" "$(pydis --diff old.py:f new.py:f)"
    contains "$(pydis --diff old.py new.py | tr -s ' ')" 'old.py:gone (none)'
    run -1 pydis --diff old.py:gone new.py:gone
    same 'new.py: LookupError: there is no function named gone' "${lines[0]}"
    run -2 pydis --diff old.py
}

@test "--diff sees a jump that leads elsewhere" {
    printf 'if a:\n b()\n c()\nd()\ne()\nf()\n' >old.py
    printf 'if a:\n b()\nc()\nd()\ne()\nf()\n' >new.py
    same ' POP_JUMP_IF_FALSE L1 | POP_JUMP_IF_FALSE L1' "$(pydis --diff old.py new.py | grep '[|<>] ' | grep -v module | tr -s ' ')"
}

@test "--diff compares versions" {
    cd "$CASES/pyc"
    run -0 pydis --diff sample.3.8.pyc:total sample.3.13.pyc:total
    contains "${lines[0]}" 'sample.3.8.pyc:total (3.8)'
    grep -qE 'INPLACE_ADD +\| +BINARY_OP \+=' <<<"$output"
}
