#!/usr/bin/env bats
# What the front tools share: options, inputs, output, diagnostics and exit statuses.

load helper

FRONT_TOOLS=(pytok pyparse pysym pycomp pydis)

@test "every tool has a version, and help with an example that fits a screen" {
    for tool in "${FRONT_TOOLS[@]}" pyvm; do
        run -0 "$tool" --help
        contains "$output" "Usage: $tool "
        contains "$output" "Example: "
        ((${#lines[@]} <= 40))
        run -0 "$tool" --version
        [[ $output =~ ^$tool\ \(pystage\)\ [0-9.]+$ ]]
    done
}

@test "a wrong call is exit 2" {
    for call in --no-such-option '-j many' '-j -1' '--from tea' '--python 2.7' '--rows --text' -o; do
        # shellcheck disable=SC2086 # a call is several words
        run -2 --separate-stderr pytok $call
        contains "$stderr" "Try 'pytok --help'."
        same "" "$output"
    done
}

@test "a file, standard input and -c differ only in their name" {
    echo 'x = 1' >x.py
    for tool in pytok pyparse pysym pycomp; do
        same "$("$tool" x.py)" "$("$tool" --stdin-name x.py <<<'x = 1')"
        same "$("$tool" - <x.py)" "$("$tool" --stdin-name '<stdin>' <x.py)"
        same "$("$tool" -c $'x = 1\n')" "$("$tool" --stdin-name '<string>' <x.py)"
    done
}

@test "pipes give the same bytes as one tool" {
    pytok "$CASES/front" | pyparse | pysym | pycomp | cmp - <(pycomp "$CASES/front")
    pytok "$CASES/front" | pyparse | pysym | pycomp | pydis | cmp - <(pydis "$CASES/front")
    pytok --json "$CASES/front" | pyparse --json | pysym --json | pycomp | cmp - <(pycomp "$CASES/front")
}

@test "a tool rewrites a stream of its own kind unchanged" {
    for tool in pytok pyparse pysym pycomp; do
        "$tool" "$CASES/front" >stream.yaml
        "$tool" stream.yaml | cmp - stream.yaml
    done
}

@test "the extension decides what an input is, and --from overrides it" {
    pytok -c x >stream.py
    same stream.py "$(pytok --json stream.py | jq -r .file)"
    same '<string>' "$(pytok --json --from stream stream.py | jq -r .file)"
    echo 'kind: tokens' >source.yaml
    same kind "$(pytok --json --from source source.yaml | jq -r '.tokens[0].text')"
}

@test "source that looks a little like a stream is source" {
    for source in 'end: int = 0' 'code: list[int] = []' '---x' '{"a": 1}' $'# kind: tokens\nx' '{tree}' ''; do
        same "$source" "$(printf %s "$source" | pytok --source)"
    done
}

@test "a diagnostic has the place, the line and a caret range" {
    printf 'if 1:\n\t名前 = (1 2)\n' >bad.py
    run -1 --separate-stderr pyparse -q bad.py
    same "bad.py:2:8: SyntaxError: invalid syntax. Perhaps you forgot a comma?
    名前 = (1 2)
            ^^^" "$stderr"
    same "" "$output"
}

@test "a long line is quoted only around the place" {
    printf 'x = [%s 1 2]\n' "$(printf '0, %.0s' {1..5000})" >long.py
    run -1 pyparse -q long.py
    ((${#output} < 300))
    same "1 2" "${lines[1]:${#lines[2]}-3:3}"
}

@test "a warning is printed once and fails nothing" {
    printf '%s\n' 'x = "\d"' >warned.py
    run -0 bash -c 'pytok warned.py | pyparse | pysym | pycomp -q'
    same 1 "$(grep -c '^warned.py:1:.* SyntaxWarning: invalid escape sequence' <<<"$output")"
}

@test "a line with many warnings is quoted once" {
    run -0 pyparse -q -c '"\d", "\e", "\g"'
    same 5 "${#lines[@]}"
}

@test "a later stage quotes the source file, and never a stream" {
    echo 'nonlocal x' >x.py
    run -1 bash -c 'pyparse x.py | pysym -q'
    same '    nonlocal x' "${lines[1]}"
    pyparse x.py | grep -v '^file: ' >nameless.yaml
    run -1 pysym -q nameless.yaml
    same 'nameless.yaml:1:1: SyntaxError: nonlocal declaration not allowed at module level' "$output"
}

@test "colour is for terminals, or on request" {
    run -1 pyparse -q -c '1 +'
    [[ $output != *$'\e'* ]]
    run -1 pyparse -q --color always -c '1 +'
    contains "$output" $'\e[1;31m'
    run -1 script -qec "pyparse -q -c '1 +'" /dev/null
    contains "$output" $'\e[1;31m'
    NO_COLOR=1 run -1 script -qec "pyparse -q -c '1 +'" /dev/null
    [[ $output != *$'\e'* ]]
}

@test "an error document is passed on in silence, and fails each later stage" {
    echo 'x = 1 +' >bad.py
    run -1 pyparse bad.py -o error.yaml
    for tool in pyparse pysym pycomp; do
        run -1 --separate-stderr "$tool" error.yaml
        same "$(cat error.yaml)" "$output"
        same "" "$stderr"
    done
    run -1 pydis error.yaml
    same "" "$output"
}

@test "the parser replaces the tokenizer's error only where CPython reports another" {
    run -1 bash -c 'pytok -c "x = (1," 2>/dev/null | pyparse -q'
    same "<string>:1:5: SyntaxError: '(' was never closed" "${lines[0]}"
    run -1 bash -c 'pytok -c "x = \"a" 2>/dev/null | pyparse -q'
    same "" "$output"
}

@test "a missing file is reported, fails the pipeline, and does not stop the batch" {
    echo x >good.py
    run -1 --separate-stderr bash -c 'pytok missing.py good.py | pyparse --json'
    same $'error\nast' "$(jq -r .kind <<<"$output")"
    same $'missing.py: FileNotFoundError: No such file or directory\npytok: 1 of 2 files failed' "$stderr"
}

@test "a stream of a later stage says which tool takes it" {
    pycomp -c x -o code.yaml
    run -1 pyparse -q code.yaml
    same "code.yaml:2: StreamError: .kind: this tool takes streams up to 'ast'; give a stream of kind 'code' to pydis or pyvm" "$output"
}

@test "-o follows a link, keeps permissions, and may name the input" {
    echo 'x  =  1' >real.py
    chmod 750 real.py
    ln -s real.py link.py
    pyparse --unparse link.py -o link.py
    same 'x = 1' "$(cat real.py)"
    same 750 "$(stat -c %a real.py)"
    same $'link.py\nreal.py' "$(ls -A)"
    [[ -L link.py ]]
}

@test "a failed run leaves an existing -o file as it was" {
    mkdir out
    echo before >out/kept
    run -1 pyparse -c '1 +' -o out/kept
    run -1 pydis -c '1 +' -o out/empty
    run -2 bash -c "ulimit -f 1; pytok '$CASES/front' -o out/kept"
    contains "$output" "pytok: cannot write out/kept: File too large"
    same before "$(cat out/kept)"
    same kept "$(ls -A out)"
}

@test "a terminated run leaves no temporary file" {
    mkdir out
    mkfifo input
    pytok -o out/tokens <input &
    exec {holder}>input
    until [[ $(ls -A out) ]]; do sleep 0.01; done
    kill $!
    wait $! || true
    exec {holder}>&-
    same "" "$(ls -A out)"
}

@test "a full disk is exit 2 with a message" {
    for tool in "${FRONT_TOOLS[@]}"; do
        run -2 bash -c "$tool -c x >/dev/full"
        same "$tool: cannot write standard output: No space left on device" "$output"
    done
    run -2 pytok -c x -o no/such/folder
    same "pytok: cannot write no/such/folder: No such file or directory" "$output"
}

@test "a closed pipe ends a tool quietly" {
    seq 100000 >long.py
    run -0 bash -c 'pytok long.py | head -n 1'
    same --- "$output"
    run -0 bash -c 'trap "" PIPE; pytok long.py | head -n 1'
    same --- "$output"
}

@test "a document is passed on before the input ends" {
    for format in --json --color=never; do
        mkfifo input output
        pyparse --unparse <input >output &
        exec {writer}>input {reader}<output
        pytok "$format" -c 'first  =  1' >&"$writer"
        read -r -t 20 -u "$reader" line
        exec {writer}>&- {reader}<&-
        wait $!
        same 'first = 1' "$line"
        rm input output
    done
}

@test "a file past the size limit is refused unread" {
    truncate -s 2G huge.py
    run -1 pytok -q huge.py
    same "huge.py: OSError: a file or document may hold at most 1 GiB" "$output"
}
