#!/usr/bin/env bats
# pydis --html, in a headless browser.

load helper

# browse PAGE SCRIPT: prints the list that the script returns, an item a line.
browse() {
    printf '<script>%s\nreport(() => { %s })</script>' "$(<"$BATS_TEST_DIRNAME/explorer.js")" "$2" >>"$1"
    local options=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync "--user-data-dir=$PWD/profile" '--window-size=1600,1400')
    ((EUID)) || options+=(--no-sandbox)
    chromium "${options[@]}" --dump-dom "file://$PWD/$1" 2>/dev/null | sed -n 's/^seen: //p' | sed 's/%/\\x/g' |
        while IFS= read -r line; do printf '%b\n' "$line"; done
}

@test "the page refers to nothing outside itself, and takes one module" {
    pydis --html -o page.html "$EXAMPLES/primes.py"
    run -1 grep -E '(src|href)=|url\(|@import|fetch\(' page.html
    run -1 pydis --html -o page.html "$EXAMPLES/primes.py" "$EXAMPLES/sums.py"
}

@test "choosing in any pane highlights the others" {
    need chromium
    printf 'é = 1\ndef f(x):\n    return "é" * é + x\ndef g(é): pass\n' >a.py
    pydis --html -o page.html a.py
    run -0 browse page.html '
        const all = () => ["source", "tokens", "tree", "symbols", "bytecode"].map(highlighted).join("; ");
        click("source", "é", 2);
        const name = all();
        click("bytecode", "BINARY_OP *");
        const operator = [highlighted("source"), shown("explanation"), shown("graph-title")];
        click("symbols", "é local assigned");
        return [name, ...operator, highlighted("tree")];'
    same 'é; NAME é; right: Name é Load; é global_implicit referenced; 4 LOAD_GLOBAL é' "${lines[0]}"
    same '"é" |  | * |  | é' "${lines[1]}"
    contains "${lines[2]}" 'BINARY_OP: Replaces two values'
    same 'Control flow of f' "${lines[3]}"
    same 'targets: Name é Store | right: Name é Load' "${lines[4]}"
}

@test "it works by keyboard, and draws only the rows in view of a long file" {
    need chromium
    for n in {1..2500}; do printf 'def f%d(a):\n    if a: return a + %d\n' "$n" "$n"; done >long.py
    pydis --html -o page.html long.py
    run -0 browse page.html '
        press("End");
        const last = [shown("graph-title"), rowsOf("graph", ".block").length];
        press("2", "Home", "ArrowDown");
        const second = highlighted("source");
        press("1", "ArrowRight");
        return [...last, second, highlighted("tokens"), document.querySelectorAll(".row").length < 500];'
    same $'Control flow of f2500\n3\nf1\nLPAR (\ntrue' "$output"
}

@test "markup in the source stays text" {
    need chromium
    echo 's = "</script><!--<script><img src=x onerror=document.title=1>&amp;"' >'<b>.py'
    pydis --html -o page.html '<b>.py'
    run -0 browse page.html 'return [textOf(rowsOf("source")[0]), document.images.length, shown("title")];'
    same "1 $(<'<b>.py')"$'\n0\n<b>.py' "$output"
}

@test "a saved trace is replayed forward and back" {
    need chromium
    echo 'def add(a, b): return a + b' >a.py
    pyvm --trace=json -o trace.json --call 'add(1, 2)' a.py
    pydis --html --trace trace.json -o page.html a.py
    run -0 browse page.html '
        const state = () => [highlighted("bytecode"), ...["before", "after"].map((id) => rowsOf(id, "li").map(textOf))];
        press("n", "n");
        const forward = state().join("; ");
        press("p");
        return [forward, state().join("; ")];'
    same $'4 BINARY_OP +; 1,2; 3\n2 LOAD_FAST_LOAD_FAST a, b; ; 1,2' "$output"
    run -1 pydis --html --trace a.py a.py
    contains "$output" 'a.py holds no steps'
}
