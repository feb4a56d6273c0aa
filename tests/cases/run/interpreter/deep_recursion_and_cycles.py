import gc
import sys


def depth(n=1):
    try:
        return depth(n + 1)
    except RecursionError:
        return n


print(depth())
sys.setrecursionlimit(200_000)
print(depth())
sys.setrecursionlimit(1000)


class Endless:
    def __repr__(self):
        return repr(self)

    def __add__(self, other):
        return self + other


for action in (repr, lambda x: x + 1):
    try:
        action(Endless())
    except RecursionError:
        print("RecursionError")

chain = None
for n in range(300_000):
    chain = [(chain,), {n: n}]
del chain
gc.collect()


class Node:
    freed, saved = 0, []

    def __init__(self, phoenix=False):
        self.me, self.phoenix = self, phoenix

    def __del__(self):
        Node.freed += 1
        if self.phoenix:
            Node.saved.append(self)


for n in range(200_000):
    Node()
print("collected unasked:", Node.freed > 100_000)
Node(True)
gc.collect()
print(Node.freed, Node.saved[0].me is Node.saved[0])


def waiting():
    me = yield
    try:
        yield
    finally:
        print("closed by the collector", me.gi_running)


generator = waiting()
next(generator)
generator.send(generator)
del generator
gc.collect()
print("end")
gc.callbacks.append(lambda phase, facts: print(phase, facts["generation"], facts["collected"] > 0))
Node()
gc.collect()
gc.callbacks.clear()
