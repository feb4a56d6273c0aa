#!/usr/bin/env bats
# Files and the standard streams inside pyvm, where the answer depends on more than a program's output.

load helper

@test "a file that is garbage in a cycle is flushed, outermost layer first" {
    pyvm -c '
import gc
file = open("out", "w")
file.write("kept")
file.cycle = file
del file
gc.collect()
print(open("out").read())' >result
    [ "$(cat result)" = kept ]
}

@test "PYTHONIOENCODING sets the encoding and the error handler" {
    [ "$(PYTHONIOENCODING=ascii:xmlcharrefreplace pyvm -c 'print("\xe9")')" = '&#233;' ]
}

@test "an unknown PYTHONIOENCODING is named" {
    run env PYTHONIOENCODING=nonesuch pyvm -c pass
    [ "$status" -eq 1 ]
    [[ $output == *'unknown text encoding: nonesuch'* ]]
}

@test "stray bytes pass from standard input to standard output in the C locale" {
    printf 'a\377\r\n' >input
    LC_ALL=C pyvm -c 'import sys; sys.stdout.write(sys.stdin.read())' <input >output
    cmp input output
}

@test "a thread that waits for input lets the others run" {
    timeout 20 pyvm -c '
import _thread, posix
reading, writing = posix.pipe()
_thread.start_new_thread(lambda: open(writing, "w").write("from the thread"), ())
print(open(reading).read())' >result
    [ "$(cat result)" = 'from the thread' ]
}
