from examples import run
from _random import Random

run(r"""
[Random(seed).random() for seed in (0, 1, -1, 2**32, 2**64 + 5, 3**20000, 0.5, (1, 2))]
r = Random(42)
[r.getrandbits(bits) for bits in (0, 1, 31, 32, 33, 63, 64, 65, 96, 200)]
sum(r.getrandbits(32) for _ in range(2000))
state = r.getstate(); first = r.random(); r.seed(); r.setstate(state)
len(state), state[-1], r.random() == first, Random().getrandbits(128) != Random().getrandbits(128)
r.getrandbits(-1)
r.seed([])
r.setstate([])
r.setstate((1, 2))
r.setstate((0,) * 624 + (625,))
r.setstate(("0",) * 625)
Random(1, 2)
""", globals())
