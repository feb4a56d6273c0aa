from examples import run


run(r"""
r = range(2, 20, 5); big = range(-2**70, 2**70, 2**68)
r, range(3), list(r), len(r), r[-1], r.start, r.stop, r.step, list(reversed(r)), bool(range(1, 1)), r.__reduce__()
7 in r, 8 in r, 22 in r, 7.0 in r, "7" in r, r.index(12), r.index(12.0), r.count(7), r.count(7.0), r.count(3)
len(big), big[3], big[::-3], list(reversed(big))[0], 2**69 in big, big.index(0), list(range(2**62 - 2, 2**62 + 1))
range(0) == range(5, 1), range(1, 2, 7) == range(1, 3, 9), r != range(2, 18, 5), hash(r) == hash(range(2, 18, 5))
it = iter(r); next(it); long = iter(big); long.__setstate__(6)
it.__length_hint__(), it.__reduce__(), list(long), type(long).__name__
len(range(2**64))
r[4]
r["1"]
r.index(3)
r.index("3")
range(1, 2, 0)
range(1.0)
range()
r < r
""", globals())
