import sys
import capture
from _warnings import _filters_mutated, filters, warn


def deprecated():
    warn("old", DeprecationWarning, stacklevel=2)

for _ in range(2):
    warn("once for this line")
deprecated()
warn("hidden", ImportWarning)
filters.insert(0, ("error", None, UserWarning, None, 0))
_filters_mutated()
for arguments in [("now an error",), ("text", int)]:
    try:
        warn(*arguments)
    except (UserWarning, TypeError) as error:
        print(repr(error))


class Finalizer:
    def __call__(self): raise KeyError("late")
    def __repr__(self): return "<finalizer>"

class Doomed:
    __del__ = Finalizer()

Doomed()
sys.unraisablehook = lambda report: print(report.exc_type, report.exc_value, report.err_msg, report.object)
Doomed()
