from _io import StringIO

from show import show

show(r'''
s = StringIO("héllo\nwörld\n")
s.read(2), s.tell(), s.readline(), s.readlines(), s.read(), s.seek(1), s.write("€😀"), s.getvalue(), s.seek(14), s.write("x"), s.getvalue(), s.truncate(3), s.tell(), s.getvalue()
[(list(t), t.newlines) for t in (StringIO("a\r\nb\rc\n", newline) for newline in (None, "", "\n", "\r", "\r\n"))]
copy = StringIO(); copy.__setstate__(s.__getstate__())
copy.getvalue(), copy.tell()
s.write(b"a")
s.seek(-1)
s.seek(1, 1)
s.read("a")
StringIO(newline="x")
s.close(), s.closed
s.read()
''', globals())
