#!/usr/bin/env bats
# pyvm as a command. What programs do on it is in tests/cases/run.

load helper

@test "source, each stream and a .pyc file run alike" {
    echo 'print(sum(n * n for n in range(4)))' >a.py
    pycomp --pyc -o a.pyc a.py
    same 14 "$(pyvm a.py)"
    same 14 "$(pyvm <a.py)"
    same 14 "$(pyvm a.pyc)"
    for tool in pytok pyparse pysym pycomp; do
        same 14 "$($tool a.py | pyvm)"
        same 14 "$($tool --json a.py | pyvm)"
    done
}

@test "options end at the program, and the rest is sys.argv" {
    echo 'import sys; print(sys.argv, __name__)' >a.py
    same "['a.py', '-O', 'x'] __main__" "$(pyvm a.py -O x)"
    same "['-c', '--help'] __main__" "$(pyvm -c "$(<a.py)" --help)"
    same "['a.py', 'x'] __main__" "$(pycomp a.py | pyvm - x)"
}

@test "a program reads standard input" {
    same "? b ['c\\n']" "$(printf 'b\nc\n' | pyvm -c 'import sys; print(input("? "), list(sys.stdin))')"
}

@test "exit statuses are python's" {
    run -7 pyvm -c 'raise SystemExit(7)'
    run -1 --separate-stderr pyvm -c 'import sys; sys.exit("no good")'
    same 'no good' "${stderr-}"
    run -2 pyvm missing.py
    contains "$output" missing.py
    run -130 pyvm -c 'raise KeyboardInterrupt'
    run -120 bash -c 'pyvm -E -c "print(1)" >/dev/full'
}

@test "an uncaught exception prints its traceback after the output" {
    printf '%s\n' 'def f(x):' '    return 1 + x["key"]' 'print("start")' 'f({})' >a.py
    run -1 pyvm a.py
    same "start
Traceback (most recent call last):
  File \"$PWD/a.py\", line 4, in <module>
    f({})
    ~^^^^
  File \"$PWD/a.py\", line 2, in f
    return 1 + x[\"key\"]
               ~^^^^^^^
KeyError: 'key'" "$output"
}

@test "nothing runs if any document is an error, and it is reported once" {
    echo 'print("ran")' >a.py
    echo 'x = = 1' >b.py
    run -1 bash -c 'pytok a.py b.py | pyparse | pyvm'
    same 'b.py:1:5: SyntaxError: invalid syntax' "$(grep -e Error -e ran <<<"$output")"
}

@test "later documents are modules, even with their source gone" {
    mkdir -p app/kit
    echo 'from kit.parts import size; import kit; print(size, kit.name)' >app/main.py
    echo 'name = __name__' >app/kit/__init__.py
    echo 'from . import name; size = len(name)' >app/kit/parts.py
    pycomp app/main.py app/kit >bundle.yaml
    rm -r app
    same '3 kit' "$(pyvm bundle.yaml)"
}

@test "files that are left open are flushed at exit, and a temporary one at once" {
    pyvm -c '
open("now", "w").write("at once")
kept = open("later", "w")
kept.write(open("now").read())
kept.cycle = kept'
    same 'at once' "$(<later)"
}

@test "Ctrl-C interrupts a loop with KeyboardInterrupt" {
    run -0 pyvm -c '
import posix, _signal
_signal.signal(_signal.SIGINT, _signal.default_int_handler)
parent = posix.getpid()
try:
    if not posix.fork():
        posix.kill(parent, _signal.SIGINT)
        posix._exit(0)
    while True:
        pass
except KeyboardInterrupt:
    print("interrupted")'
    same interrupted "$output"
}

@test "a value of the wrong type in hand-made bytecode is an error" {
    echo '[n for n in "a"]' >a.py
    run -1 bash -c 'pycomp a.py | sed s/BUILD_LIST/BUILD_SET/ | pyvm'
    contains "$output" 'SystemError: bad bytecode: expected a list, found set'
    run -1 bash -c 'pycomp a.py | sed s/GET_ITER/NOP/ | pyvm'
    contains "$output" "'str' object is not an iterator"
}

@test "every case gives the same output in the unfused translation" {
    for case in "$CASES"/run/*.py "$CASES"/run/interpreter/{operands,temporaries,caches,async}*.py; do
        same "$(<"${case%.py}.out")" "$(pyvm --profile -o /dev/null "$case")"
    done
}

@test "a trace marks calls, yields, exceptions and returns" {
    printf '%s\n' 'def inner(): yield 1; raise KeyError(2)' 'def outer():' '    try:' '        for x in inner(): pass' \
        '    except KeyError: return x' >a.py
    pyvm --trace=json -o trace.json --call 'outer()' a.py
    same 'outer CALL call inner
inner RETURN_GENERATOR return <generator inner>
outer FOR_ITER call inner
inner YIELD_VALUE yield 1
outer FOR_ITER call inner
inner RAISE_VARARGS exception KeyError(2)
inner RERAISE exception KeyError(2)
outer RETURN_VALUE return 1' "$(jq -r 'select(.event) | [.function, .op, .event, .detail] | join(" ")' trace.json)"
    pyvm --trace=yaml -o trace.yaml --function inner --call 'outer()' a.py
    same "{'inner'}" "$(python_with_yaml -c 'import yaml; print({s["function"] for s in yaml.safe_load(open("trace.yaml"))["steps"]})')"
}

@test "showing a value runs none of the program's code" {
    run -0 --separate-stderr pyvm --trace -c '
class Loud(list):
    def __repr__(self): print("ran")
x = [Loud(), {"k": (1,)}, "s" * 99, 10**99]'
    same '' "$output"
    contains "${stderr-}" "[<Loud>, {'k': (1,)}, '$(printf 's%.0s' {1..40})'..., <int>]"
}

@test "--max-steps stops a program that catches everything" {
    run -1 pyvm --max-steps 50 -c '
while True:
    try: pass
    except BaseException: pass'
    same 'pyvm: stopped after 50 steps' "$output"
}

@test "a trace that cannot be written is exit 2" {
    run -2 pyvm --trace -o /dev/full -c pass
    contains "$output" 'No space left'
}
