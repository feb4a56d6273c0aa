#!/usr/bin/env bats
# The answers in cases/tokens are those of CPython 3.13's tokenize module.

load helper

# edit CODE FILTER: the tokens of CODE as JSON, after jq has been at them.
edit() {
    pytok --json -c "$1" | jq "$2"
}

@test "the stream is the tokenize module's, errors included" {
    cd "$CASES/tokens"
    for file in *.py; do
        same "$(<"${file%.py}.yaml")" "$(pytok "$file" 2>/dev/null | grep -v '^rest: ')"
    done
}

@test "--text is python -m tokenize" {
    cd "$CASES/tokens"
    pytok --text cp1252_on_second_line.py | diff cp1252_on_second_line.text -
    pytok fstring_parts.py | pytok --text -e | diff fstring_parts.exact -
}

@test "--source gives every file back, byte for byte" {
    for file in "$CASES"/{tokens,front}/*.py; do
        [[ $file == */error_* ]] || pytok "$file" | pytok --source | cmp - "$file"
    done
}

@test "a stream passes through unchanged" {
    for file in "$CASES"/{tokens,front}/*.py; do
        same "$(pytok "$file" || echo failed)" "$(pytok --json "$file" | pytok || echo failed)"
    done
}

@test "t-strings have their own tokens, except in 3.13" {
    same 'TSTRING_START TSTRING_MIDDLE LBRACE NAME RBRACE TSTRING_END' "$(pytok --rows -c 't"a{b}"' | jq -r .type | head -n 6 | xargs)"
    same 'NAME STRING NEWLINE ENDMARKER' "$(pytok --rows --python 3.13 -c 't"a{b}"' | jq -r .type | xargs)"
}

@test "--rows counts characters and marks keywords" {
    same '["é",0,false] ["or",2,true] ["match",5,false]' \
        "$(pytok --rows -c 'é or match' | jq -c 'select(.type == "NAME") | [.text, .column, .keyword]' | paste -sd ' ')"
}

@test "a renamed token keeps the spaces around it" {
    same 'longer = f( longer )  # x' "$(edit 'x = f( x )  # x' '(.tokens[] | select(.text == "x")).text = "longer"' | pytok --source)"
}

@test "tokens with no positions, or wrong ones, are the same program" {
    code=$'if 1 in x:\n    y = 1 if a is not b else 1 .real, a < -b, "" "c"\n(z.a): f"{ {x}!r}"'
    pyparse --dump -c "$code" >expected
    for change in 'del(.tokens[].at)' '.tokens[].at = [1, 0, 1, 0]' '.tokens[].at = [1, 3, 1, 1]'; do
        edit "$code" "$change" | pyparse --dump 2>&1 | diff expected -
    done
    edit "$code" 'del(.tokens[].at)' | pytok --source | pyparse --dump | diff expected -
}

@test "tokens typed by hand need only what their types do not say" {
    same 'a + 1' "$(pyparse --unparse <<<'{kind: tokens, format: 1, end: true, tokens: [{type: NAME, text: a},
        {type: OP, text: +}, {type: NUMBER, text: 1}, {type: NEWLINE}, {type: ENDMARKER}]}')"
}

@test "a text that is not one token of its type is refused" {
    for change in '[0].text = "a b"' '[1].text = "-"' '[2].text = "0x"' '[2].text = "1 2"' '[4].text = "\"a"' '[4].text = "f\"a\""'; do
        run -1 pytok -q <<<"$(edit 'a + 1 + "s"' ".tokens$change")"
        contains "$output" 'is not one'
    done
}

@test "tokens close with ENDMARKER and nothing follows it" {
    run -1 pytok -q <<<"$(edit 'a' 'del(.tokens[-1])')"
    contains "$output" 'close with ENDMARKER'
    run -1 pytok -q <<<"$(edit 'a' '.tokens += .tokens')"
    contains "$output" 'follows ENDMARKER'
}

@test "a huge column is refused instead of filled with spaces" {
    run -1 pytok -q <<<"$(edit 'a' '.tokens[0].at[1] = 500000000')"
    contains "$output" 'MiB of spaces'
}

@test "bytes that are not in the encoding are refused as compile() refuses them" {
    printf 'x = "caf\xe9"\n' >string.py
    printf '\n\n# caf\xe9\n' >comment.py
    printf '# coding: ascii\n"\xe9"\n' >ascii.py
    printf '# coding: nonesuch\n' >unknown.py
    printf '\xef\xbb\xbf# coding: latin-1\n' >both.py
    run -1 pytok -q string.py comment.py ascii.py unknown.py both.py
    contains "$output" "string.py:1:5: SyntaxError: (unicode error) 'utf-8' codec can't decode byte 0xe9 in position 3"
    contains "$output" "'utf-8' codec can't decode byte 0xe9 in position 7: invalid continuation byte"
    contains "$output" "'ascii' codec can't decode byte 0xe9 in position 17: ordinal not in range(128)"
    contains "$output" 'unknown encoding: nonesuch'
    contains "$output" 'encoding problem: iso-8859-1 with BOM'
}

@test "--source refuses a character that the encoding lacks" {
    run -1 pytok --source <<<"$(edit '"€"' '.encoding = "iso-8859-1"')"
    contains "$output" 'iso-8859-1 cannot encode U+20AC'
}

@test "pyparse gives the same error from an error document as from the source" {
    for file in "$CASES"/tokens/{error_*,lenient}.py; do
        same "$(pyparse "$file" 2>/dev/null)" "$(pytok "$file" 2>/dev/null | pyparse 2>/dev/null)"
    done
    contains "$(pytok "$CASES/tokens/error_open_triple_quote.py" | pyparse)" 'string literal (detected at line 2)'
    contains "$(pyparse "$CASES/tokens/error_open_bracket.yaml")" "'(' was never closed"
}
