from examples import run
from _functools import _lru_cache_wrapper, cmp_to_key, partial, reduce


def echo(*args, **keywords):
    return args, keywords


def cached(size, typed=False):
    return _lru_cache_wrapper(echo, size, typed, lambda *counts: counts)


run(r"""
reduce(max, [1, 3, 2]), reduce(pow, [3, 2], 2), reduce(None, [], 0), sorted([1, 3, 2], key=cmp_to_key(lambda a, b: b - a))
reduce(max, [])
reduce(max, 1)
cmp_to_key(max)(1) < 1
p = partial(partial(echo, 1, a=1), 2, b=2)
p(3, a=0), partial(echo, 1)(2, k=3), p.func is echo, p.args, p.keywords, partial(max, 1, key=abs), partial(max).__reduce__()
p.__setstate__((max, (1,), None, {"tag": 5}))
p(7), p.tag
p.__setstate__((max,))
partial(1)
partial()
f = cached(2)
f(1), f(2), f(1), f(3), f(2), f(1.0), f(k=1), f(k=1), f.cache_info(), f.cache_clear(), f.cache_info()
[(g(1, 2), g(1.0, 2), g.cache_info()) for g in (cached(None), cached(None, True), cached(0))]
f([])
cached("2")
""", globals())
