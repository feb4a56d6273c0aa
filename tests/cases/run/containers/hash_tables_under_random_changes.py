"""The order of a set of ints shows its layout, and that of a dict its history."""

from _collections import OrderedDict
from _random import Random
from examples import Digest, outcome

random = Random(7)


def below(limit):
    return int(random.random() * limit)


def some_ints(spread):
    return [below(spread) * 8 - 40 for _ in range(below(below(60)))]


for spread in 6, 100, 2**40:
    members, digest = set(), Digest()
    for step in range(1500):
        other = (list, set, frozenset, dict.fromkeys)[below(4)](some_ints(spread))
        for name in "union", "intersection", "difference", "symmetric_difference", "issubset", "issuperset", "isdisjoint":
            digest.add(getattr(members, name)(other))
        change = below(12)
        if change < 4:
            (members.update, members.update, members.difference_update, members.symmetric_difference_update)[change](other)
        elif change < 10:
            for item in other:
                (members.add, members.discard)[change % 2](item)
        elif change == 10:
            digest.add([outcome(members.pop) for _ in other])
        else:
            members.intersection_update([*other, *list(members)[::3]])
        digest.add((members, members.copy(), hash(frozenset(members))))
    print("set", spread, digest)

for kind in dict, OrderedDict:
    for spread in 6, 300:
        table, digest = kind(), Digest()
        for step in range(8000):
            number = below(spread)
            key = (number, number << 32, str(number), (number, "x"))[number % 4]
            change = below(8)
            if change < 4:
                table[key] = step
            elif change == 4:
                digest.add(table.pop(key, None))
            elif change == 5:
                digest.add(outcome(table.popitem))
            elif kind is OrderedDict:
                digest.add(outcome(table.move_to_end, key, step % 2) if change == 6 else outcome(table.popitem, False))
            if step % 50 == 0:
                digest.add((table, list(reversed(table)), table.copy() == table))
        print(kind.__name__, spread, digest)
