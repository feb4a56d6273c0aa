from examples import run


class Pair:
    __slots__ = ("left", "__right")

class Triple(Pair):
    __slots__ = "third"

class Open(Triple): pass
class Plain: pass

def slotted(slots, *bases, **namespace):
    return type("Slotted", bases, {"__slots__": slots, **namespace})

run(r"""
t = Open(); t.left = 1; t._Pair__right = 2; t.third = 3; t.extra = 4; print(t.left, t._Pair__right, t.third, vars(t))
Pair.left, Pair.left.__qualname__, Pair.left.__objclass__, hasattr(Pair(), "__dict__"), hasattr(Open(), "__weakref__")
Pair().left
Pair().other = 1
del Pair().left
Pair.left.__get__(1)
m = type("Mixed", (Plain, Pair), {})(); m.left = 1; m.other = 2; print(m.left, vars(m), type(m).__base__)
s = slotted(["label"], str)("text"); s.label = 1; print(s, s.label)
del s.label; s.label
s.other = 1
s = type("More", (slotted(["b"], type(s)),), {})("é" * 600); s.label = s; s.b = 2; s.c = 3; print(s.label[599], s.b, vars(s))
e = slotted(["code"], KeyError)(1); e.code = 2; print(e.args, e.code)
slotted([1])
slotted(["a b"])
slotted(["a"], a=1)
slotted(["a"], int)
slotted(["__dict__"], Plain)
slotted(["__weakref__", "__weakref__"])
type("Both", (Pair, slotted(["z"])), {})
type("Both", (int, str), {})
type("Final", (bool,), {})
p = Pair(); p.left = 5; p.__class__ = slotted(["left", "_Pair__right"]); print(p.left)
Pair().__class__ = Triple
Plain().__class__ = int
(1).__class__ = Plain
Plain().__class__ = 1
Open.__bases__ = (Plain,)
Triple.__bases__ = (Open,)
Open.__bases__ = ()
object.__new__(dict)
int.__new__(str)
int.__new__(1)
Plain(1)
object().__init__(1)
type(iter([]))()
""", globals())
