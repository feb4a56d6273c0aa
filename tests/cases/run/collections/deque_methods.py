from examples import run
from _collections import deque

run(r"""
d = deque("abc"); d.append(1); d.appendleft(0); d.extend("xy"); d.extendleft([8, 9]); d.insert(2, "i"); d.insert(-1, "j")
d
d.pop(), d.popleft(), d[0], d[-1], len(d), "a" in d, d.index("b"), d.index("x", -3), d.count("a"), d.maxlen
d.rotate(3); d.rotate(-100); d.reverse(); d.remove("a"); del d[1]; del d[-2]; d[0] = d
d, list(reversed(d))[:2]
b = deque(range(5), maxlen=3); b.appendleft("l"); b += [7]
b, b.copy(), b + b, b * 2, deque([1]) * 3, deque("a", 0), b == deque(b), b < deque([3]), b.__reduce__()[:3]
q = deque(range(1000))
sum(q.popleft() for _ in range(990)), q
b.insert(0, 0)
b.remove("z")
b.index("z")
b[3]
b[:1]
b + [1]
deque().pop()
deque([], -1)
[q.append(0) for item in q]
""", globals())
