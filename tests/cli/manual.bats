#!/usr/bin/env bats
# The manual's examples. In a literal display, a line that starts with "$ " is a command, which goes on for as many
# lines as the shell needs, and the other lines are what it prints. A page's commands run in turn in a copy of
# man/examples.

load helper

transcript_of() {
    awk '/^\.Bd -literal/ { getline; inside = /^\$ / } /^\.Ed/ { inside = 0 } inside' "$1" |
        sed -e 's/\\&//g' -e "s/\\\\(aq/'/g" -e 's/\\(ga/`/g' -e 's/\\(ha/^/g' -e 's/\\(ti/~/g' -e 's/\\-/-/g' \
            -e 's/\\e/\\/g'
}

is_unfinished() {
    [[ $1 == *\\ || $(bash -n -c "$1" 2>&1) ]]
}

# Prints each command of the transcript on standard input, and then what it really prints.
replay() {
    local line command
    while IFS= read -r line; do
        [[ $line == '$ '* ]] || continue
        command=$line
        while is_unfinished "${command#'$ '}" && IFS= read -r line; do command+=$'\n'$line; done
        printf '%s\n' "$command"
        bash -c "${command#'$ '}" </dev/null 2>&1 || true
    done
}

@test "every example in the manual prints what the page shows" {
    failed=0
    for page in "$ROOT"/man/*.[157]; do
        cp -R "$EXAMPLES" "$BATS_TEST_TMPDIR/${page##*/}"
        cd "$BATS_TEST_TMPDIR/${page##*/}"
        transcript=$(transcript_of "$page")
        same "$transcript" "$(replay <<<"$transcript")" || {
            echo "in ${page##*/}"
            failed=1
        }
    done
    ((failed == 0))
}

@test "examples are found, and their output is not taken on trust" {
    printf '%s\n' '.Bd -literal' '$ echo a |' '  tr a b' wrong .Ed >page.7
    same $'$ echo a |\n  tr a b\nb' "$(transcript_of page.7 | replay)"
}

@test "every option is in the manual" {
    for tool in pytok pyparse pysym pycomp pydis pyvm; do
        pages=$(mandoc -Tascii "$ROOT/man/$tool.1" "$ROOT/man/pystage.7" | sed 's/.\x08//g')
        for option in $("$tool" --help | grep -oE -e '^ +(-., )?--[a-z0-9-]+' | grep -oE -e '--.*'); do
            [[ $pages == *"$option"* ]] || same "$tool $option" "nothing in the manual"
        done
    done
}
