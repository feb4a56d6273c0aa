from examples import run


class Defaulting(dict):
    def __missing__(self, key):
        return key * 2


class Mapping:
    def keys(self):
        return "xy"

    def __getitem__(self, key):
        return key.upper()


run(r"""
d = dict([(1, "a"), "bc"], z=0); d.update(Mapping(), w=1); d[1.0] = "float"; d[True] = "bool"; del d["z"]
d, len(d), d.get("q"), d.get("q", 1), d.setdefault("x"), d.setdefault("n", 5), d.pop("b"), d.pop("b", 0), d.popitem()
d.copy() == d, d | {1: 2}, list(reversed(d)), dict.fromkeys("ab"), Defaulting.fromkeys({1, 2}, 0), Defaulting()[4], Defaulting().get(4)
d |= [("k", d)]
d, {1: 2} != {1: 3}, {(1, "a"): 1}[tuple([1.0, "a"])], {2**64: 1}[2.0**64], {-1: "a", -2: "b"}[-2]
d["absent"]
d[(1, 2)]
del d["absent"]
d.pop("absent")
d[[]]
{}.popitem()
dict([1])
dict(["abc"])
dict({}, {})
d.update({}, {})
d | []
d < d
dict(**{"a": 1}, **{"a": 2})
proxy = type(type.__dict__)({"a": 1})
proxy, str(proxy), proxy["a"], len(proxy), "a" in proxy, proxy.get("b", 2), list(proxy.items()), proxy.copy(), proxy | {"b": 2}, proxy == {"a": 1}
proxy["b"] = 2
proxy |= {}
type(proxy)([])
""", globals())
