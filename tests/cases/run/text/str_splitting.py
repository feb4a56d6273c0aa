from show import show

show(r'''
" a b\t\nc ".split(), " a b c ".split(None, 1), " a b c ".rsplit(None, 1), "".split(), "a\x1cb\x85c\u2003d".split(), b"a\x1cb c".split()
"a,b,,c".split(","), "a,b,,c".split(",", 2), "a,b,,c".rsplit(",", maxsplit=2), "".split(","), "aaa".split("aa"), "aaa".rsplit("aa")
"é→€→😀".split("→"), bytearray(b"a b").split(), b"a--b".split(sep=b"--")
"a".split("")
"a".split(1)
b"a".split("a")
"a\nb\r\nc\rd\x0be\x0cf\x1cg\x85h\u2028i\n".splitlines(), "long enough line\r\n\nx".splitlines(True), b"a\x0bb\r\nc".splitlines()
"a=b=c".partition("="), "a=b=c".rpartition("="), "abc".partition("x"), "abc".rpartition("x"), bytearray(b"a=b").partition(b"=")
"a".partition("")
"a".partition(1)
",".join(["a", "é", "c"]), "".join(()), "-".join("abc"), "→".join(str(i) for i in range(3)), b",".join([b"a", bytearray(b"b"), memoryview(b"c")])
",".join(["a", 1])
b",".join(["a"])
",".join(1)
''', globals())
