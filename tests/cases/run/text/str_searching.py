from show import show

show(r'''
"abcabc".find("c"), "abcabc".rfind("c"), "abcabc".find("c", 3), "abcabc".find("c", -2, -1), "abc".find("", 3), "abc".find("", 4)
"é€😀é€😀".find("😀"), "é€😀é€😀".rfind("€"), "é€😀é€😀".find("é", 1), "é€😀".rfind("", 0, 2), "é€😀".index("€", None, None)
("x" * 100 + "needle" + "y" * 100).find("needle"), ("ab" * 5000).find("ab" * 40 + "c"), ("a" * 9000 + "b").find("a" * 99 + "b")
"aaaa".count("aa"), "é€é".count(""), "é€é".count("é", 1), "abc".count("", 5), ("a," * 50).count(",")
"abc".index("z")
b"abc".rindex(b"z")
"abc".find(1)
"abc".find(None)
"abc".find("a", "b")
"abc".find()
"abc".startswith(("x", "ab")), "abc".endswith("bc", 0, 2), "abc".startswith("", 3), "abc".startswith("", 4), "é€".endswith("é", 0, -1)
"abc".startswith(1)
"abc".endswith(("x", 1))
b"abc".startswith("a")
b"abc".startswith((1,))
b"abc".find(98), b"abc".count(bytearray(b"c")), 97 in b"abc", memoryview(b"bc") in b"abc", "€" in "é€", "" in ""
b"abc".find(256)
b"abc".find("a")
1 in "abc"
"a" in b"abc"
''', globals())
