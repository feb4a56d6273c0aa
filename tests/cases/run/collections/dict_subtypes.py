from examples import run
from _collections import OrderedDict, _count_elements, _tuplegetter, defaultdict


class Point(tuple):
    y = _tuplegetter(1, "The second.")


run(r"""
d = defaultdict(list, {1: [0]}, k=[]); d[2].append(5)
d, d.get(3), d.copy(), d | {4: 0}, {4: 0} | d, d.default_factory, d.__reduce__()[:4]
d.default_factory = None; d[9]
defaultdict(1)
o = OrderedDict([("a", 1), ("b", 2)], c=3); o.move_to_end("a"); o.move_to_end("c", last=False); o.note = 1
o, o.keys(), o.values(), list(reversed(o.items())), o.__reduce__()[:4], OrderedDict(), OrderedDict.fromkeys("ab", value=0)
o == dict(a=1, b=2, c=3), o == OrderedDict(a=1, b=2, c=3), o != o.copy(), o | {"z": 0}, o.keys() & {"a"}
o.setdefault("d", default=4), o.popitem(last=False), o.popitem(), o.pop("q", None), o
[o.move_to_end(key) for key in o]
o.move_to_end("q")
o.update([(1, 2, 3)])
o.clear(); o.popitem()
counts = {"a": 0.5}; _count_elements(counts, "abb"); _count_elements(o, "xx")
counts, o, Point((1, 2)).y, Point.y, Point.y.__doc__
Point((1,)).y
Point((1, 2)).y = 0
""", globals())
