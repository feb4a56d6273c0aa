from examples import run


class Pair(tuple):
    pass


run(r"""
t = tuple("abca")
t, t[-1], t.index("a", 1), t.count("a"), t + (1,), t * 2, t * 0, t[:] is t, tuple(t) is t, (t,), tuple() is tuple([])
hash(tuple([1, 2.5, (None,)])), hash(()), t < ("b",), t >= t, t.__getnewargs__(), tuple[int, ...]
pair = Pair(iter([1, 2])); pair.name = "p"
pair, pair.name, type(pair[:]), pair == (1, 2), Pair()
t.index("z")
t[4]
t[1.0]
t + [1]
hash(([],))
s = slice(1, "b")
s, s.start, s.stop, s.step, slice(3), s == slice(1, "b", None), slice(1) < slice(2), hash(slice(1, 2)), s.__reduce__()
t[s]
t[::0]
s.indices(-1)
slice()
""", globals())
