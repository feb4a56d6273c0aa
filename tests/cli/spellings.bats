#!/usr/bin/env bats
# Readers take any spelling of the same data, and refuse what is not whole.

load helper

# Each kind of stream, put through the command, must read back as it was.
survives() {
    for tool in pytok pyparse pysym pycomp; do
        "$tool" "$CASES/front" "$CASES/streams" >ours.yaml
        "$tool" ${JSON:+--json} ours.yaml | "$@" >theirs
        run -1 cmp -s ours.yaml theirs
        "$tool" <theirs | cmp - ours.yaml
    done
}

dump_with_pyyaml() {
    python_with_yaml -c "
import sys, yaml
loader = getattr(yaml, 'CSafeLoader', yaml.SafeLoader)
sys.stdout.buffer.write(yaml.safe_dump_all(yaml.load_all(sys.stdin.buffer, loader), encoding='utf-8', $1))"
}

go_yq() {
    "${GO_YQ:-yq}" "$@"
}

need_go_yq() {
    [[ $(go_yq --version 2>&1) == *mikefarah* ]] || skip "GO_YQ does not name Mike Farah's yq"
}

@test "jq" {
    JSON=1 survives jq .
    JSON=1 survives jq -S .
    JSON=1 survives jq -c -j --ascii-output .
}

@test "unknown keys are ignored" {
    JSON=1 survives jq -c '. + {note: [{by: "me"}]} | walk(if type == "object" then . + {extra: 1.5} else . end)'
}

@test "yq" {
    need yq
    survives yq .
}

@test "Mike Farah's yq, in each of its styles" {
    need_go_yq
    survives go_yq .
    survives go_yq -P 'sort_keys(..)'
    survives go_yq -o json .
}

@test "PyYAML, in block style with sorted keys" {
    survives dump_with_pyyaml ''
}

@test "PyYAML, in flow style" {
    survives dump_with_pyyaml 'default_flow_style=True, allow_unicode=True, version=(1, 1), sort_keys=False'
}

@test "PyYAML, with every scalar quoted and tagged" {
    survives dump_with_pyyaml "default_style='\"'"
}

@test "CRLF, a byte order mark, comments and missing markers" {
    survives sed 's/$/\r/'
    survives sed 's/^---$/\xef\xbb\xbf&/'
    survives sed -e '1i# a comment' -e 's/^format: 1$/& # another\n/'
    survives sed -e 1d -e '/^\.\.\.$/d'
}

@test "a document may end its lines with CR alone" {
    same a "$(pytok -c a | sed '1i# a comment' | tr '\n' '\r' | pytok --source)"
}

@test "YAML and JSON streams can be joined with cat" {
    cat <(pytok -c a) <(pyparse --json -c b) <(pytok --json -c c | jq .) <(pyparse -c d) >joined
    same 'a b c d' "$(pyparse --unparse joined | xargs)"
}

@test "aliases stand for their anchors" {
    run -0 pyparse --unparse <<'END'
kind: ast
format: 1
tree:
  node: Module
  body:
  - &statement {node: Expr, value: {node: BinOp, left: &name {node: Name, id: yes}, op: Add, right: *name}}
  - *statement
end: true
END
    same $'yes + yes\nyes + yes' "$output"
}

@test "aliases cannot blow a document up" {
    {
        echo $'kind: ast\nformat: 1\nend: true\nn0: &n0 {node: Name, id: x}'
        for n in {1..60}; do echo "n$n: &n$n {node: BinOp, op: Add, left: *n$((n - 1)), right: *n$((n - 1))}"; done
        echo 'tree: {node: Expression, body: *n60}'
    } >bomb.yaml
    run -1 pyparse -q bomb.yaml
    contains "$output" "StreamError: aliases expand the document beyond the limit"
}

@test "nesting past the limit is refused" {
    brackets=$(printf '{tuple: [%.0s' {1..100000})
    pycomp -c x | sed "s/^  consts: .*/  consts: [@/" | sed -f <(echo "s/@/$brackets/") >deep.yaml
    printf 'kind: ast\nbrackets: %s\n' "$brackets" >foreign.yaml
    printf 'kind: ast\ndashes:\n%s\n' "$(printf -- '- %.0s' {1..30000})" >block.yaml
    for stream in deep.yaml foreign.yaml block.yaml; do
        run -1 pycomp -q "$stream"
        contains "$output" "StreamError: collections are nested more than 24100 deep"
    done
}

@test "a tree as deep as CPython takes goes through every stream" {
    printf '1%s\n' "$(printf ' + x%.0s' {1..9000})" >deep.py
    pytok deep.py | pyparse | pysym --json | pycomp | cmp - <(pycomp deep.py)
}

@test "a document cut at any byte is refused, unless only its closing marker is lost" {
    for tool in pytok pyparse pysym pycomp; do
        for format in yaml json; do
            "$tool" "$([[ $format == json ]] && echo --json || echo -j1)" -c 'f(x, "s")' >"whole.$format"
            mkdir "$tool-$format"
            python_with_yaml -c "
whole = open('whole.$format', 'rb').read()
for size in range(len(whole.rstrip(b'.\n'))):
    open(f'$tool-$format/{size}.$format', 'wb').write(whole[:size])"
            run -1 --separate-stderr pycomp --json "$tool-$format"/*
            same "$(find "$tool-$format" -type f | wc -l) error" "$(jq -r .kind <<<"$output" | uniq -c | xargs)"
        done
        same "$(pycomp whole.yaml)" "$(head -n -1 whole.yaml | pycomp)"
    done
}

@test "documents that ran together are refused" {
    cat <(pytok -c a) <(pytok -c b) | grep -vxF -e --- -e ... >joined
    run -1 pyparse -q <joined
    same "<stdin>:10: StreamError: the key 'kind' is repeated: did two documents run together?" "$output"
    run -1 pyparse -q <<<'{"kind": "ast", "kind": "ast"}'
    contains "$output" "duplicate object key"
}

@test "an unknown format is refused by number" {
    run -1 bash -c 'pytok -c a | sed "s/^format: 1/format: 27/" | pyparse -q'
    same "<stdin>:3: StreamError: .format: format 27 is unknown; this version reads format 1" "$output"
}

@test "a fault names the stream's line, the path and what was expected, and the next document is read" {
    cat <(pytok -c a) <(pytok -c b | sed 's/type: NEWLINE/type: NEWLIEN/') <(pytok -c c) >edited.yaml
    run -1 --separate-stderr pyparse --unparse edited.yaml
    same 'edited.yaml:19: StreamError: .tokens[1].type: expected a token type, not "NEWLIEN"' "${stderr_lines[0]}"
    same $'a\nc' "$output"
}
