import sys
from capture import report


def chained():
    try:
        try:
            {}["key"]
        except KeyError as error:
            raise TypeError from error
    except TypeError:
        error = ValueError("two\nlines")
        error.add_note("a note")
        raise error

def suppressed():
    try:
        chained()
    except ValueError:
        raise OSError(2, "gone") from None

def throw(error):
    raise error

def caught(function):
    try:
        function()
    except Exception as error:
        return error

class Unprintable(Exception):
    def __str__(self): raise RuntimeError

report(chained)
report(suppressed)
report(throw, Unprintable())
report(throw, ExceptionGroup("outer", [caught(chained), ExceptionGroup("inner", [KeyError(1)])]))
report(throw, ExceptionGroup("wide", [KeyError(i) for i in range(17)]))
deep = KeyError()
for _ in range(12):
    deep = ExceptionGroup("deep", [deep])
report(throw, deep)
first, second = KeyError(1), KeyError(2)
first.__context__, second.__context__ = second, first
report(throw, first)
sys.tracebacklimit = 0
report(chained)
