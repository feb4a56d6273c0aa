#!/bin/sh
# usage: scripts/check_includes.sh FILE...
#
# Includes point one way: a file may include its own stage, common/, generated/ and the public headers of the
# stages before it. Prints each include that does not. Paths are relative to the root.
set -eu

stages='common tokenize parse symtable compile disasm vm tests'
public='
    tokenize/tokenize.h tokenize/columns.h tokenize/lines.h
    parse/parse.h parse/incomplete.h parse/stream.h parse/unparse.h parse/validate.h
    symtable/symtable.h
    compile/compile.h compile/fold/fold.h compile/opcode.h compile/opcode_table.h compile/stored/marshal.h
    disasm/disasm.h'

STAGES=$stages PUBLIC=$public awk -F '"' '
    function stage_of(path) { return substr(path, 1, index(path, "/") - 1) }
    function refuse(reason) { printf "%s:%d: %s %s\n", FILENAME, FNR, $2, reason; failed = 1 }

    BEGIN {
        for (i = split(ENVIRON["STAGES"], names, " "); i; i--) rank[names[i]] = i
        for (i = split(ENVIRON["PUBLIC"], names, " "); i; i--) is_public[names[i]] = 1
    }

    /^# *include "/ {
        from = stage_of(FILENAME)
        to = stage_of($2)
        if ($2 ~ /\.\.\// || !(to in rank || to == "generated")) refuse("is not named from the root")
        else if (to == from || to == "common" || to == "generated") next
        else if (rank[to] > rank[from]) refuse("belongs to a later stage")
        else if (!($2 in is_public)) refuse("is not a public header")
    }

    END { exit failed }
' "$@"
