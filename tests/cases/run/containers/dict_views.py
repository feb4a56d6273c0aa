from examples import run


run(r"""
d = {1: "a", 2: [], 3: "c"}; keys, values, items = d.keys(), d.values(), d.items(); d[4] = 0
keys, values, items, len(items), list(reversed(values)), list(reversed(items)), keys.mapping
2 in keys, [] in values, (2, []) in items, (2, 1) in items, [2, []] in items
keys & [1, 9], [9] | keys, keys - {1}, {1, 9} - keys, keys ^ {1, 9}, items & {(4, 0)}, items ^ {2: [], 3: "c", 1: "a"}.items()
keys == {1, 2, 3, 4}, keys < {1}, {1} < keys, keys >= keys, items == d.copy().items(), values == d.values(), keys.isdisjoint([0]), keys.isdisjoint(keys)
it = iter(items); next(it)
it.__length_hint__(), it.__reduce__(), next(it)
del d[1]
next(it)
it = iter(d); next(it); del d[2]; d[5] = 0
list(it)
hash(keys)
keys & 1
""", globals())
