from examples import run


run(r"""
sum([]), sum(range(101)), sum([True, 2]), sum([2**62] * 4), sum([[1], [2]], []), sum([1, 2j], start=0.5)
sum([0.1] * 10), sum([1, 1e100, 1.0, -1e100]), sum([1e16, 1, 1, -1e16]), sum([1e308, 1e308, -1e308]), sum([-0.0], -0.0)
sum(["a"], "")
sum([b"a"], b"")
sum([1, "a"])
min(3, 1, 2), max(1, 2.5), min([1.0, 1]), max("ab", "c", key=len), min([], default=0), max(iter("abc"), key=None), max((1, 2), (1, 3))
min([])
max()
max(1, 2, default=0)
max(1, "a")
min(1)
any([]), any([0, ""]), any(iter([0, 3])), all([]), all([1, []]), all(range(1, 4))
sorted("bca"), sorted([1, -2], key=abs, reverse=True)
sorted(1)
""", globals())
