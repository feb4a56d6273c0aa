#!/usr/bin/env bats
# Directories, lists of files, and work in parallel.

load helper

files_of() {
    pytok --json "$@" | jq -r .file | xargs
}

make_tree() {
    mkdir -p src/{b,.hidden,venv/lib,conda/conda-meta,made}
    touch src/{z.py,B.py,a.pyi,notes.txt,b/c.py,.hidden/h.py,made/m_pb2.py} src/venv/{pyvenv.cfg,lib/v.py} src/conda/c.py
}

@test "a directory stands for its Python files, sorted, without hidden folders and environments" {
    make_tree
    same "src/B.py src/a.pyi src/b/c.py src/made/m_pb2.py src/z.py" "$(files_of src)"
    same "src/b/c.py" "$(files_of src/b/)"
    same "src/.hidden/h.py src/venv/lib/v.py" "$(files_of src/.hidden src/venv)"
}

@test "links to files are followed, and neither a loop nor a FIFO traps the walk" {
    mkdir src
    touch src/a.py
    ln -s a.py src/link.py
    ln -s .. src/loop
    ln -s . src/loop.py
    mkfifo src/fifo.py
    ln -s src root
    same "root/a.py root/link.py" "$(files_of root)"
}

@test "--exclude matches a name, or the end of a path" {
    make_tree
    same "src/B.py src/z.py" "$(files_of src --exclude '*_pb2.py' --exclude b/ --exclude '*.pyi')"
    same "src/B.py src/a.pyi src/z.py" "$(files_of src --exclude src/made --exclude 'b/*')"
    same "src/B.py" "$(files_of src/B.py src/z.py --exclude z.py)"
}

@test "--files0-from takes any name, from a file or standard input" {
    touch $'odd\nname.py' plain.py
    printf '%s\0' $'odd\nname.py' plain.py >list
    same $'"odd\\nname.py"\n"plain.py"' "$(pytok --json --files0-from list | jq .file)"
    same "$(pytok --files0-from list)" "$(pytok --files0-from - <list)"
    same "" "$(pytok --files0-from /dev/null <plain.py)"
    run -2 pytok --files0-from missing
}

@test "any number of jobs gives the output and the diagnostics of one" {
    inputs=("$CASES/errors" "$ROOT/tests/bench/programs" "$CASES/front" "$CASES/errors")
    run -1 bash -c 'pycomp -j1 "$@" >one.out 2>one.err' - "${inputs[@]}"
    for jobs in 2 7 1000; do
        run -1 bash -c 'pycomp "$@" >many.out 2>many.err' - -j "$jobs" "${inputs[@]}"
        cmp one.out many.out
        cmp one.err many.err
    done
    pytok "$CASES/front" | pycomp -j7 | cmp - <(pycomp -j1 "$CASES/front")
}

@test "-q writes only diagnostics, and a batch ends with the count of failures" {
    echo x >a.py
    echo '1 +' | tee b.py >c.py
    run -1 --separate-stderr pycomp -q .
    same "" "$output"
    same "pycomp: 2 of 3 files failed" "${stderr_lines[-1]}"
    run -0 pycomp -q a.py
    same "" "$output"
}

@test "a long batch shows progress on a terminal, and only there" {
    touch a.py
    slow="{ printf 'a.py\0'; sleep 0.8; printf 'a.py\0'; } | pytok -q --files0-from -"
    run -0 script -qec "$slow" /dev/null
    contains "$output" "pytok: 2 files, 0 failed"
    run -0 bash -c "$slow"
    same "" "$output"
}

@test "memory follows the largest file and not the batch" {
    [[ -z ${PYSTAGE_SANITIZED-} ]] || skip "the sanitizers reserve terabytes"
    seq 20000 | sed 's/^/name = /' >file.py
    # The 200 documents come to 800 MB. The limit leaves room for the worker's stack and heap.
    yes file.py | head -n 200 | tr '\n' '\0' >list || true
    (ulimit -v 400000 && pytok -j1 --files0-from list | pyparse -q -j1)
}
