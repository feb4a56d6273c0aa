from examples import run


def having(name, result):
    return type("Odd", (), {name: lambda self, *arguments: result})()

def refusing(name):
    return type("Refuses", (list,), {name: None})()

class Squares:
    def __getitem__(self, index):
        if index > 3:
            raise IndexError
        return index * index

run(r"""
len(having("__len__", True)), bool(having("__len__", 0)), hash(having("__hash__", -1)), hash(having("__hash__", 2**70))
len(having("__len__", -1))
len(having("__len__", 2**70))
len(having("__len__", ""))
bool(having("__bool__", 1))
hash(having("__hash__", ""))
repr(having("__repr__", 1))
str(having("__str__", 1))
format(having("__format__", 1))
format(object(), "d")
iter(having("__iter__", 1))
[][having("__index__", 1.0)]
having("__init__", 1)
list(having("__length_hint__", -1))
1 in having("__contains__", []), 4 in Squares(), 5 in Squares(), list(Squares())
iter(refusing("__iter__"))
1 in refusing("__contains__")
hash(refusing("__hash__"))
bool(refusing("__bool__"))
1 in 1
object()[0]
int[0]
Squares()[0] = 1
del having("__setitem__", 1)[0]
it = iter(Squares()); it.__setstate__(2); print(it.__reduce__()[2], list(it), it.__reduce__()[1], it.__length_hint__())
list(iter([3, 2, 1, 0].pop, 2)), list(iter(iter("ab").__next__, None))
iter(1, 2)
ascii("é€😀"), type(None)(), type(...)(), type(NotImplemented)(), (...).__reduce__()
""", globals())
