f"a{{b{x = !r:>{w}c}" "d" 'e'
u"a" f"{x}" "" u"b" "c" f""
f"{x:}{y=:}{z:a\N{HYPHEN}b}"
rf"\n{x:\n}"
f"""{x # a comment
=}"""
