from examples import run
from _operator import *
from _operator import _compare_digest

run(r"""
[f(7, 2) for f in (add, sub, mul, truediv, floordiv, mod, pow, lshift, rshift, and_, or_, xor, lt, le, eq, ne, gt, ge, is_, is_not)]
[f(7, 2) for f in (iadd, isub, imul, itruediv, ifloordiv, imod, ipow, ilshift, irshift, iand, ior, ixor)]
[f(-3) for f in (abs, neg, pos, inv, invert, index, truth, not_)]
items = [1, 2, 1]; setitem(items, 1, 5); delitem(items, 0); iconcat(items, (1,))
items, concat(items, [0]), contains(items, 5), countOf(items, 1), indexOf(iter(items), 1), getitem(items, 0), length_hint(iter(items)), length_hint(1, 9)
call(dict, a=1), _compare_digest("ab", "ab"), _compare_digest(b"ab", b"ac"), _compare_digest(b"a", b"ab")
itemgetter(-1)("ab"), itemgetter(0, 2)(items), attrgetter("real.imag", "imag")(2j), methodcaller("split", ",", maxsplit=1)("a,b,c")
itemgetter(1, "a"), attrgetter("a.b"), methodcaller("m", 1, k=2), itemgetter(1).__reduce__()
matmul(1, 2)
concat(1, 2)
indexOf(items, 9)
itemgetter()
itemgetter(1)()
attrgetter(1)
methodcaller(1)
_compare_digest("é", "é")
""", globals())
