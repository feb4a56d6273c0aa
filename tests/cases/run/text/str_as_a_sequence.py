from show import show

class Text(str):
    pass


long = "aé€😀" * 100


show(r'''
len(long), long[0], long[201], long[-1], long[398], long[150:155], long[-3:], long[5:2], long[100:120:7], long[120:100:-9], long[203:199:-1]
all(long[i] == "aé€😀"[i % 4] for i in [*range(400), *range(399, -1, -1), *range(0, 400, 37)])
[long.find("€", i) for i in (0, 131, 260, 399)], long.rfind("é", 0, 300), long[::-1][:5], "abcdef"[::-2], "abc"[True]
"abc"[3]
"abc"[str()]
"abc"[2**70]
"é" * 3, 2 * "ab", "a" * -1, "a" + "é", "a" < "b" < "é" < "\ud800" < "😀", "a" == b"a", hash("") == 0, hash("abc") == hash(Text("abc"))
"a" + 1
"ab" * (2**62)
list("aé"), type(iter("a")).__name__, type(iter("é")).__name__
it = iter("é€😀"); next(it)
it.__length_hint__(), it.__reduce__()[1:], it.__setstate__(2), list(it), it.__reduce__()[1:]
str(), str(1), str(b"\xc3\xa9", "utf-8"), str(b"\xff", errors="replace"), str(object=b"a"), str(encoding="ascii")
str("a", "utf-8")
str(1, "utf-8")
t = Text("é" * 50); t.note = 1
t[40], t.note, [type(x).__name__ for x in (t[:], t + "", t * 1, t.strip(), str(t), t.lower(), "".join([t]))], t.__getnewargs__()
repr("a'b"), repr("a'\"\n\x7f\x80é\ud800😀")
''', globals())
