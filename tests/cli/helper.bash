# Loaded by every bats file. Each test starts in an empty directory, with the tools on its PATH.

bats_require_minimum_version 1.5.0

ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
export ROOT CASES=$ROOT/tests/cases EXAMPLES=$ROOT/man/examples
PYSTAGE_BIN=$(realpath "${PYSTAGE_BIN:-$ROOT/build/bin}")
export PYSTAGE_BIN PATH=$PYSTAGE_BIN:$PATH LC_ALL=C.UTF-8
unset NO_COLOR

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    set -o pipefail
}

# same EXPECTED ACTUAL
same() {
    [[ $1 == "$2" ]] || {
        diff -u --label expected --label actual <(printf '%s\n' "$1") <(printf '%s\n' "$2") | head -n 40
        return 1
    }
}

# contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] || {
        printf 'expected to find: %s\nin: %s\n' "$2" "$1"
        return 1
    }
}

# Skips the test if a program that not every system offers is missing.
need() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# Any Python 3 that has PyYAML; Debian's is the fallback for a PATH that leads to another.
python_with_yaml() {
    local python=python3
    python3 -c 'import yaml' 2>/dev/null || python=/usr/bin/python3
    "$python" "$@"
}
