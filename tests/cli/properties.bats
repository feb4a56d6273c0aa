#!/usr/bin/env bats
# Round trips that hold for every program, tried on seeded random ones. SEED chooses others.

load helper

setup_file() {
    export PROGRAMS=$BATS_FILE_TMPDIR/programs
    python3 "$BATS_TEST_DIRNAME/random_programs.py" "${SEED:-1}" 200 "$PROGRAMS"
    # Their SyntaxWarnings, such as for calling a tuple, are beside the point.
    pycomp "$PROGRAMS" -o "$PROGRAMS.yaml" 2>/dev/null
}

@test "source to tokens to source" {
    pytok "$PROGRAMS" | pytok --source | cmp - <(cat "$PROGRAMS"/*.py)
}

@test "tree to text to tree" {
    pyparse "$PROGRAMS" | pyparse --unparse >unparsed.py
    cat "$PROGRAMS"/*.py >joined.py
    pyparse --dump unparsed.py | cmp - <(pyparse --dump joined.py)
}

@test "the pipeline equals one process" {
    pytok "$PROGRAMS" | pyparse | pysym | pycomp 2>/dev/null | cmp - "$PROGRAMS.yaml"
}

@test "the tuned scanner equals libyaml, which a comment calls in" {
    for tool in pytok pyparse pysym pycomp; do
        "$tool" "$PROGRAMS" 2>/dev/null | sed 's/^---$/--- #/' | pycomp 2>/dev/null | cmp - "$PROGRAMS.yaml"
    done
}

@test "code to .pyc to code" {
    cp -R "$PROGRAMS" copy
    pycomp --pyc copy 2>/dev/null
    pycomp copy/__pycache__/*.pyc | grep -v '^file: ' | cmp - <(grep -v '^file: ' "$PROGRAMS.yaml")
}
