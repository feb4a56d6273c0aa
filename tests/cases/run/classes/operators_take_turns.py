from examples import run


class Base:
    def __add__(self, other): return "Base.add"
    def __radd__(self, other): return "Base.radd"
    def __lt__(self, other): return "Base.lt"
    def __gt__(self, other): return "Base.gt"
    def __pow__(self, other, modulus=None): return "pow", modulus

class Same(Base): pass

class Different(Base):
    def __radd__(self, other): return "Different.radd"

class Declines:
    def __add__(self, other): return NotImplemented
    def __iadd__(self, other): return NotImplemented
    def __eq__(self, other): return NotImplemented

class Items(list):
    def __add__(self, other): return "Items.add"

class Three:
    def __index__(self): return 3

run(r"""
Base() + Same(), Base() + Different(), 1 + Base(), [1] + Base(), Declines() + Base()
Base() < Same(), Same() < Base(), 1 < Base(), pow(Base(), 2, 5), Base() ** 2
Declines() == Declines(), Declines() != Declines(), Declines.__hash__
"ab" * Three(), Three() * [1], Items([1]) + [2], [0] + Items([1]), Items([1]) * 2
x = Items([1]); x += [2]; x *= 2; print(x, type(x).__name__)
x = Declines(); x += Base(); print(x)
x = Declines(); x += 1
x = None; x **= 2
Declines() + Declines()
Declines() <= 1
"ab" * 1.5
pow(1, 2, "3")
divmod(None, 1)
-None
abs("")
print >> 1
(2).__pow__(3, 5), (2).__rsub__(10), (2).__add__(1.0), [1].__mul__(2), (1.5).__lt__(2), "a".__eq__(1)
(2).__add__()
(2).__neg__(1)
(2).__add__(other=1)
int.__add__("", 1)
int.__add__()
int.__add__, int.__add__.__qualname__, int.__add__.__objclass__, (1).__add__ == (1).__add__, (1).__add__.__self__
""", globals())
