from examples import run


class Point:
    def __init__(self):
        self.x = 1
        self.y = 2

class Fallback:
    @property
    def broken(self): return self.missing_inside
    def __getattr__(self, name): return name

def with_attributes(count):
    point = Point()
    for i in range(count):
        setattr(point, f"a{i}", i)
    return point

print(all(list(vars(with_attributes(n)).values()) == [1, 2, *range(n)] for n in range(90)))
points = [Point() for _ in range(700)]
for i, point in enumerate(points):
    setattr(point, f"only{i}", i)
print(sum(getattr(point, f"only{i}") for i, point in enumerate(points)))

run(r"""
p = Point(); del p.y; p.z = 3; print(vars(p))
p = Point(); del p.x; p.x = 4; print(vars(p))
p = Point(); d = p.__dict__; d["w"] = 5; p.v = 6; print(p.w, d)
p.__dict__ = {"only": 1}; print(p.only, hasattr(p, "x"))
del p.__dict__; print(vars(p))
p.__dict__ = 1
del p.missing
p.missing
Point.missing
del Point.missing
object().x = 1
(1).real = 2
[].append = 1
int.x = 1
getattr(p, 1)
object.__setattr__(int, "x", 1)
Fallback().anything, Fallback().broken, [name for name in dir(Point()) if name[0] != "_"]
Point().__getstate__(), object().__getstate__(), Point.__static_attributes__
n = type("Number", (int,), {})(2**80); n.note = 1; print(n + 1, vars(n))
t = type("Pair", (tuple,), {})((1, 2, 3)); t.note = t[2]; print(t, vars(t))
""", globals())
