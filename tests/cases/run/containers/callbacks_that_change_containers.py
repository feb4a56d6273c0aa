"""Hashing, comparing, indexing and finalizing run Python code, which here meddles with the containers in use.

What each operation then gives is unspecified. The containers must stay consistent with themselves.
"""

import itertools
import math
from _bisect import insort_left
from _collections import OrderedDict, _count_elements, defaultdict, deque
from _functools import _lru_cache_wrapper
from _heapq import heapify, heappop, heappush
from _random import Random

random = Random(1)
busy = False


def below(limit):
    return int(random.random() * limit)


def meddle():
    global busy
    if busy or below(3):
        return
    busy = True
    victim = (items, table, members, other, queue)[below(5)]
    fresh = [Meddler() for _ in range(below(12))]
    if below(2):
        victim.clear()
    elif isinstance(victim, dict):
        victim.update(zip(fresh, fresh))
    else:
        (victim.update if isinstance(victim, set) else victim.extend)(fresh)
    del fresh
    busy = False


class Meddler:
    def __init__(self):
        self.number = below(8)

    def __hash__(self):
        meddle()
        return self.number % 3

    def __index__(self):
        meddle()
        return self.number

    def __eq__(self, other):
        meddle()
        return self.number == getattr(other, "number", None)

    def __lt__(self, other):
        meddle()
        return not below(2)

    def __repr__(self):
        meddle()
        return "m"

    def __del__(self):
        meddle()


items, table, ordered, members, other, queue = [], defaultdict(Meddler), OrderedDict(), set(), set(), deque(maxlen=20)
cached = _lru_cache_wrapper(lambda key: Meddler(), 2, False, tuple)
statements = """
items.sort(); items.remove(m); items.index(m, m); items.count(m); items[m:] = items; del items[::m]; items[m] = m
items.insert(m, m); items.pop(m); items == items[:]; items < [m, m]; repr(items); items[m::2] = items[m::2]; max(items)
items[:m] = (Meddler() for _ in range(5)); items.__init__(queue); heapify(items); heappop(items); heappush(items, m)
insort_left(items, m); math.fsum(items); list(itertools.groupby(items)); dict.fromkeys(items); dict([items])
table[m]; table[m] = m; del table[m]; table.pop(m); table.popitem(); table.update(ordered); table == dict(ordered)
repr(table); table.keys() & members; table.items() ^ ordered.items(); table.items() == ordered.items(); table | table
_count_elements(table, items); ordered[m] = m; ordered.popitem(False)
ordered == OrderedDict(table); list(reversed(ordered.items())); repr(ordered); cached(m)
members.add(m); members.discard(m); members.pop(); members.update(other); members & other; members - other; members ^ other
members.intersection_update(other); members.symmetric_difference_update(table); members.difference_update(other)
members <= other; members == other; members.difference(table); repr(members); other.update(items)
queue.remove(m); queue.index(m); queue.count(m); queue.extend(items); queue.rotate(m); del queue[m]; queue == deque(queue)
queue.__imul__(3); queue.insert(m, m); repr(queue)
"""
operations = [compile(text.strip(), text, "exec") for text in statements.replace("\n", ";").split(";") if text]

inconsistent = 0
for operation in operations * 60:
    m = Meddler()
    try:
        exec(operation)
    except (IndexError, KeyError, RuntimeError, TypeError, ValueError):
        pass
    busy = True
    for container in items, table, ordered, members, other, queue:
        inconsistent += len(container) != sum(1 for _ in container)
        if len(container) > 40:
            container.clear()
    busy = False
busy = True
print(len(operations), "operations,", inconsistent, "inconsistent containers")
