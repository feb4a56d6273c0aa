#!/usr/bin/env bats
# Programs whose output CPython has recorded.

load helper

@test "every program in tests/cases/run prints what CPython prints" {
    "$ROOT/tests/run_cases"
}

@test "the runner notices wrong output and a wrong exit status" {
    echo 'print(1)' >output.py
    echo 2 >output.out
    echo 'raise SystemExit(3)' >status.py
    : >status.out
    cp status.py right.py
    echo '[exit 3]' >right.out
    run -1 "$ROOT/tests/run_cases" .
    same "1 passed, 2 failed" "${lines[-1]}"
}
