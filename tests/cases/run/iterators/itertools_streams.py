from examples import run
from itertools import *

run(r"""
list(islice(count(), 3)), list(islice(count(2**62 - 1), 2)), list(islice(count(1, 0.5), 3)), count(3), count(1.5, 2), count(0, 1.0)
list(islice(cycle("ab"), 5)), list(cycle([])), list(repeat(1, 2)), list(repeat(1, -1)), repeat("a"), repeat(1, times=3)
list(accumulate([1, 2, 3])), list(accumulate([2, 3], pow, initial=2)), list(accumulate([], initial=0))
list(batched("abcde", 2)), list(chain("ab", [], [1])), list(chain.from_iterable(["ab", "c"])), list(pairwise("abc")), list(pairwise("a"))
list(compress("abc", [1, 0, 1, 1])), list(dropwhile(bool, [1, 0, 2])), list(takewhile(bool, [1, 0, 2])), list(filterfalse(None, [1, 0]))
list(starmap(pow, [(2, 3), [3, 2]])), list(zip_longest("ab", "c", "", fillvalue=0)), list(zip_longest())
list(islice("abcdefg", 1, None, 3)), list(islice("abc", None)), list(islice("abc", 5, 9))
it = iter(range(9))
list(islice(it, 1, 5, 3)), next(it)
[(key, "".join(group)) for key, group in groupby("aAbccc", str.lower)], [list(group) for key, group in list(groupby("aab"))]
first, second = tee(range(200)); third = tee(first, 1)[0]
sum(first), next(second), sum(second.__copy__()), sum(second), sum(third), tee("a", 0)
count("a")
batched("a", 0)
list(batched("abc", 2, strict=True))
list(chain([1], 2))
islice("a", -1)
islice("a", -1, 2)
islice("a", 0, 1, 0)
tee("a", -1)
repeat(1).__length_hint__()
""", globals())
