from examples import run
from _bisect import *
from _heapq import *
from _heapq import _heapify_max, _heappop_max, _heapreplace_max


class Clearing:
    def __lt__(self, other):
        heap.clear()
        return False


run(r"""
heap = [n * 7 % 11 for n in range(11)]; heapify(heap); heappush(heap, 2.5)
heap
heappop(heap), heapreplace(heap, 20), heappushpop(heap, 0), heappushpop(heap, 6), heap
_heapify_max(heap), _heappop_max(heap), _heapreplace_max(heap, -1), heap
heap = [(1, "b"), (1, "a"), (0.5, "z"), (1,)]; heapify(heap)
[heappop(heap) for _ in range(4)]
heappop([])
heappush((), 1)
heappush([1], "a")
heap = [1]; heappush(heap, Clearing())
items = [1, 2, 2, 4]
bisect_left(items, 2), bisect_right(items, 2), bisect_left(items, 9, 1, 3), bisect_right(range(2**60), 77), bisect_left(items, 4, key=lambda n: 2 * n)
insort_left(items, 2.0), insort_right(items, -2, key=abs), items
bisect_left(items, 1, -1)
bisect_left(items, "a")
insort_left((1,), 1)
""", globals())
