from examples import run

run(r"""
e = ValueError(1, 2); print(repr(e), e, e.__reduce__(), e.__cause__, e.__suppress_context__)
e.args = "ab"; e.__cause__ = KeyError(""); e.add_note("n"); print(e, e.__cause__, e.__suppress_context__, vars(e))
e.__context__ = 1
e.__traceback__ = 1
del e.args
e.add_note(1)
ValueError(x=1)
raise 1
raise ValueError from 1
StopIteration(1, 2).value, StopIteration().value, SystemExit(1, 2).code, SystemExit().code, NameError("m", name="n").name
i = ImportError("m", name="n", path="p"); print(i, i.msg, i.__reduce__(), AttributeError(name="a", obj=1).__reduce__())
ImportError(other=1)
o = OSError(2, "gone", "a", None, "b"); print(repr(o), o, o.args, o.filename2, o.__reduce__())
OSError(13, "no"), OSError("text").errno, str(OSError(1, 2, 3, 4, 5, 6)), BlockingIOError(11, "wait", 5).characters_written
OSError().characters_written
type("Own", (OSError,), {"__init__": lambda self, code: OSError.__init__(self, code, "own")})(2).strerror
s = SyntaxError("bad", ("dir/f.py", 3, 4, "text")); print(s, s.offset, s.end_lineno, SyntaxError("bare"))
SyntaxError("bad", (1, 2))
str(UnicodeEncodeError("ascii", "aé", 1, 2, "why")), str(UnicodeEncodeError("ascii", "a€😀", 1, 3, "why"))
str(UnicodeDecodeError("utf-8", bytearray(b"\xff"), 0, 1, "why")), str(UnicodeTranslateError("😀", 0, 1, "why"))
UnicodeEncodeError("ascii")
UnicodeEncodeError("ascii", b"", 0, 1, "")
IOError is OSError, ExceptionGroup.__mro__, TabError.__mro__[1:3]
""", globals())
