from show import show

show(r'''
[(s.lower(), s.upper(), s.title(), s.capitalize(), s.swapcase(), s.casefold()) for s in ("hELLO wORLD's @[`{ 123x", "ßǅİΑΣ ΑΣ.Σ ﬁx")]
[(s.lower(), s.upper(), s.title(), s.capitalize(), s.swapcase()) for s in (b"hELLO w\xc9RLD and more", bytearray(b"aB"))]
names = [name for name in dir(str) if name.startswith("is")]
[[name for name in names if getattr(s, name)()] for s in ("", "a", "A", "Ab Cd", "12", "²", "½", " \x1c", "_é", "ǅa", "\0", "a1")]
[[name for name in names if hasattr(s, name) and getattr(s, name)()] for s in (b"", b"a", b"Ab", b"1", b" ", b"\xe9", b"\x1c")]
''', globals())
