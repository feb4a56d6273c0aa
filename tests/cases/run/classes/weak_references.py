import gc
from _weakref import getweakrefcount, getweakrefs, proxy, ref
from examples import run


class Node(list):
    __hash__ = object.__hash__

node = Node([1, 2])
first, second = ref(node, lambda _: print("first")), ref(node, lambda _: print("second"))
plain, stand_in = ref(node), proxy(node)

run(r"""
plain is ref(node), plain is node.__weakref__, plain == first, hash(plain) == hash(node), getweakrefcount(node)
stand_in + [3], len(stand_in), 2 in stand_in, list(stand_in), stand_in == [1, 2], stand_in.index(2), str(stand_in)
hash(stand_in)
del node
plain(), plain == first, first.__callback__, type(hash(plain))
hash(first)
len(stand_in)
zero = type("Zero", (), {"__hash__": lambda self: 0})(); kept = ref(zero); hash(kept); del zero; print(hash(kept))
ref(1)
ref(Node(), 1, 2)
cycle = Node(); cycle.append(cycle); watcher = ref(cycle, lambda _: print("collected")); del cycle; gc.collect() and None
cycle = Node(); cycle.append(cycle); cycle.append(ref(cycle, print)); del cycle; gc.collect() and None
kind = ref(type("Passing", (Node,), {})); gc.collect(); print(kind(), Node.__subclasses__())
proxy(run).__name__, type(proxy(run)), getweakrefs(1)
""", globals())

nodes = [Node() for _ in range(3000)]
references = [ref(node) for node in nodes]
del nodes[::3]
print(sum(reference() is None for reference in references), all(ref(node)() is node for node in nodes))
