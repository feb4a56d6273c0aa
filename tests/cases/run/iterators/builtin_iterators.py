from examples import run


class Squares:
    def __len__(self):
        return 3

    def __getitem__(self, index):
        return range(3)[index] ** 2


run(r"""
list(enumerate("ab")), list(enumerate("ab", start=2**62 - 1)), list(zip()), list(zip("abc", range(2))), list(zip("a", "b", strict=True))
list(map(abs, [-1])), list(map(pow, [2, 3], [3, 2, 1])), list(filter(None, [0, 1, ""])), list(filter(str.isupper, "aB"))
list(reversed(Squares())), list(reversed((1, 2))), reversed("abc").__length_hint__(), list(map(next, [iter([1]), iter([]), iter([2])]))
list(zip("ab", "a", strict=True))
list(zip("a", "a", "ab", strict=True))
enumerate("a", 1.0)
map(abs)
filter(None, 1)
reversed({1})
it = iter([1, 2, 3]); next(it); back = reversed([1, 2, 3]); back.__setstate__(1)
it.__reduce__(), it.__length_hint__(), list(it), it.__reduce__(), back.__reduce__(), list(back), iter((1,)).__reduce__(), reversed((1,)).__reduce__()
[(it.__reduce__()[0], len(it.__reduce__()[1])) for it in (enumerate("a"), zip("a", "b"), map(abs, "a"), filter(None, "a"))]
""", globals())
