from examples import run


class Meta(type):
    @classmethod
    def __prepare__(meta, name, bases, **keywords):
        print("prepare", name, keywords)
        return {"given": 1}

    def __new__(meta, name, bases, namespace, **keywords):
        print("new", [key for key in namespace if key[0] != "_"])
        return super().__new__(meta, name, bases, namespace, **keywords)

    def __getitem__(cls, key): return "meta", key

class Named:
    def __set_name__(self, owner, name):
        print("set_name", owner.__name__, name)
        if name == "bad":
            raise KeyError(name)

class Root(metaclass=Meta):
    def __init_subclass__(cls, colour=None, **rest):
        print("init_subclass", cls.__name__, colour)
        super().__init_subclass__(**rest)

class Stand:
    def __mro_entries__(self, bases): return (Root,)
    def __repr__(self): return "Stand"

class Leaf(Stand(), colour="red"):
    "Its doc."
    field = Named()
    def itself(self): return __class__

class Reordered(type):
    def mro(cls): return [cls, Y, X, object]

class X: origin = "x"
class Y: origin = "y"
class XY(X, Y): pass
class YX(Y, X): pass

try:
    class Broken:
        bad = Named()
except KeyError as error:
    print(error.__notes__)

run(r"""
Leaf.__mro__, Leaf.__orig_bases__, Leaf.given, Leaf[1], Leaf().itself(), Leaf.__doc__, Root.__subclasses__()
list(vars(XY)), list(vars(X)), XY.__bases__, XY.__annotations__, XY.__type_params__, int.__name__, int.__module__
r = Reordered("R", (X,), {}); print(r.origin); Y.origin = "changed"; print(r.origin)
XY.__name__ = "Renamed"; XY.__qualname__ = "a.b"; XY.__module__ = "m"; print(XY, XY.__name__)
XY.__name__ = 1
XY.__name__ = "a\0"
del XY.__qualname__
XY.__mro__.index(Y), XY.mro() == list(XY.__mro__)
type("Z", (XY, YX), {})
type("Z", (X, X), {})
type("Z", (Root, r), {})
type("Z", (Stand(),), {})
type("Z", (), {"__qualname__": 1})
type("Z", (), {"__classcell__": 1})
type("Z", [], {})
type("Z", (), {}, extra=1)
type("Z", ())
class Z(metaclass=lambda *arguments: len(arguments)): pass
Z
X.__abstractmethods__ = {"b", "a"}; X()
isinstance(XY(), (int, (str, Y))), issubclass(bool, int | str), isinstance(type("Liar", (), {"__class__": int})(), int)
isinstance(1, 1)
issubclass(1, int)
""", globals())
