from examples import run


class Tagged(set):
    pass


class Meddler:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        s.clear()
        return False


run(r"""
s = set([3, 1, 2]); f = frozenset([2, 9])
s, f, set(), frozenset(), Tagged([1]), s | f, f | s, s & f, s - f, f ^ s, type(Tagged() | s), frozenset(f) is f, f.copy() is f
s.union([7], [8]), s.intersection([1, 2], [2]), s.difference([1], [2]), s <= s, s < s, s > {1}, f == {2, 9}, s != f
s |= f; s -= {1}; s &= {2, 3, 9}; s ^= {3, 4}; s.add(f)
len(s), {2, 9} in s, s.remove({2, 9}), s.discard(0), s, s.__reduce__()
s.remove(0)
s.add([])
[] in s
s | [1]
set().pop()
hash(s)
it = iter(s); next(it)
it.__length_hint__(), it.__reduce__()
s.add(100); next(it)
s = {Meddler()}; s.add(Meddler())
len(s)
""", globals())
