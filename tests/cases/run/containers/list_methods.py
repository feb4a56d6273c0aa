from examples import run


class Emptier:
    def __eq__(self, other):
        items.clear()
        return NotImplemented


run(r"""
items = list("abc"); items.append("d"); items.extend(iter("ef")); items.insert(-100, 0); items.insert(100, 9); items += (1,)
items, items.pop(), items.pop(0), items.pop(-2), items.index("c"), items.index("e", -3), items.count("a"), "b" in items
items.remove("a"); items.reverse(); items.extend(items); items *= 2
items, items.copy() == items, list(reversed(items))[:2], items[:2] + [1], [0, []] * 2, 2 * [1], [1] * -1
items.index("z")
items.index(9, None)
items.remove("z")
items.pop(99)
[].pop()
items[99]
items[99] = 1
items["0"]
items[2**70]
items + (1,)
items * 2**62
hash(items)
list(1)
list([], [])
[1, 2] < [1, 3], [1] < [1, 0], [2] > [1, 9], [1.0] == [1], [] != (), [float("nan")] == [float("nan")]
[1] < ["a"]
items.clear(); items.append(items)
items
items = [Emptier(), Emptier(), 1]
1 in items, items
items.__init__((1, 2))
items, list[int]
""", globals())
