#!/usr/bin/env bats
# Writing and reading .pyc files.

load helper

header_of() {
    od -An -tx1 -N16 "$1" | tr -d ' '
}

@test "each invalidation mode writes CPython's header" {
    cp "$CASES/pyc/sample.py" .
    touch -d @1700000000 sample.py
    cpython=$(header_of "$CASES/pyc/sample.3.13.pyc")
    pycomp --pyc --invalidation checked-hash -o checked.pyc sample.py
    same "$cpython" "$(header_of checked.pyc)"
    pycomp --pyc --invalidation unchecked-hash -o unchecked.pyc sample.py
    same "f30d0d0a01000000${cpython:16}" "$(header_of unchecked.pyc)"
    pycomp --pyc -o timestamp.pyc sample.py
    same f30d0d0a0000000000f15365fe000000 "$(header_of timestamp.pyc)"
}

@test "CPython's .pyc file holds the code that its source compiles to" {
    cd "$CASES/pyc"
    same "$(pycomp sample.py)" "$(pycomp sample.3.13.pyc)"
}

@test "code comes back from a .pyc file unchanged" {
    for source in "$CASES"/{front,listing}/*.py; do
        pycomp --pyc -o out.pyc "$source" 2>/dev/null
        same "$(pycomp "$source" 2>/dev/null)" "$(pycomp out.pyc)"
    done
}

@test "without -o each module goes into its __pycache__, no more readable than its source" {
    mkdir -p src/inner
    echo 'x = 1' | tee src/a.py >src/inner/b.v2.py
    chmod 600 src/a.py
    run -0 pycomp --pyc src
    same '' "$output"
    pycomp --pyc -OO src/a.py
    same $'src/__pycache__/a.cpython-313.opt-2.pyc\nsrc/__pycache__/a.cpython-313.pyc\nsrc/inner/__pycache__/b.v2.cpython-313.pyc' \
        "$(find src -path '*__pycache__/*' | sort)"
    same 600 "$(stat -c %a src/__pycache__/a.cpython-313.pyc)"
    contains "$(pydis src/inner/__pycache__/*)" 'src/inner/b.v2.py (up to date)'
}

@test "a stream gets its source's stamp only if it is that source's code" {
    echo 'x = 1' >a.py
    pycomp --pyc -o direct.pyc a.py
    pytok a.py | pyparse | pysym | pycomp --pyc
    cmp direct.pyc __pycache__/a.cpython-313.pyc

    pycomp a.py | sed 's/consts: \[1/consts: [2/' >edited.yaml
    run -1 pycomp --pyc edited.yaml
    contains "$output" 'the code is not what this file now compiles to'
    cmp direct.pyc __pycache__/a.cpython-313.pyc
    pycomp --pyc -o edited.pyc edited.yaml
    contains "$(pydis edited.pyc)" 'a.py (stale)'
    pycomp --pyc --invalidation unchecked-hash edited.yaml
    contains "$(pydis __pycache__/a.cpython-313.pyc)" '0 (2)'
}

@test "--pyc needs a place for each module" {
    run -1 pycomp --pyc -c pass
    contains "$output" 'name the .pyc file with -o'
    touch a.py b.py __pycache__
    echo old >out.pyc
    run -1 pycomp --pyc -o out.pyc a.py b.py
    same old "$(<out.pyc)"
    run -1 pycomp --pyc a.py
    same 'a.py: OSError: cannot write __pycache__/a.cpython-313.pyc: Not a directory' "$output"
    run -2 pycomp --invalidation timestamp a.py
}

@test "another version's file, a damaged one and what is none are refused by name" {
    cp "$CASES/pyc/sample.3.12.pyc" .
    run -1 pycomp -q sample.3.12.pyc
    contains "$output" 'sample.3.12.pyc: ValueError: this is bytecode for Python 3.12, not 3.13'
    head -c 100 "$CASES/pyc/sample.3.13.pyc" >short.pyc
    run -1 pydis short.pyc
    same 'short.pyc: EOFError: marshal data too short' "$output"
    printf '\x03\xf3\r\n%020d' 0 >two.pyc
    run -1 pydis two.pyc
    contains "$output" 'the magic number 62211 is not that of a release of Python 3.7 to 3.15'
    echo 'print("this is source")' >source.pyc
    run -1 pydis source.pyc
    contains "$output" 'not a .pyc file'
}

@test "the bytecode in a .pyc file is verified" {
    pycomp --pyc -o good.pyc -c pass
    # RETURN_CONST 0 follows RESUME 0, at offset 44 of the file.
    for edit in '\x67\x09=expected an index below 1' '\x03\x00=expected an opcode' '\x4f\x07=expected a jump to the start' \
        '\x47\x00=after EXTENDED_ARG' '\x52\x00=caches' '\x20\x00=stack depth of at least 1'; do
        { head -c 44 good.pyc && printf '%b' "${edit%=*}" && tail -c +47 good.pyc; } >bad.pyc
        run -1 pycomp -q bad.pyc
        contains "$output" "${edit#*=}"
    done
}
