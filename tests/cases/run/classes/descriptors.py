from examples import run


class Shape:
    @property
    def area(self):
        "The area."
        return self._area

    @area.setter
    def area(self, value): self._area = value * 2

    empty = property()

    @classmethod
    def make(cls, *arguments): return cls.__name__, arguments

    @staticmethod
    def helper(value): return value

    def method(self): return "shape"
    def __repr__(self): return "<shape>"

class Square(Shape):
    @classmethod
    def make(cls): return super().make("square")
    def method(self): return super().method(), super(Square, self).helper(1)

class Data:
    def __get__(self, instance, owner): return "data", instance is None
    def __set__(self, instance, value): instance.__dict__["data"] = value

class NonData:
    def __get__(self, instance, owner): return "non-data"

class Holder:
    data = Data()
    soft = NonData()

run(r"""
s = Square(); s.area = 2; print(s.area, Shape.area.__doc__, Shape.area.__name__, Shape.area.fdel)
del s.area
s.empty
s.empty = 1
property().__get__(1)
Square.make(), s.method(), s.helper(2), vars(Shape)["helper"](3), vars(Shape)["make"].__func__.__name__
s.method, s.method == s.method, s.method == Square().method, s.method.__name__, hash(s.method) == hash(s.method)
type(s.method)(len, "abc")(), vars(Shape)["helper"].__qualname__, staticmethod(len), classmethod(1).__isabstractmethod__
type(s.method)(1, 2)
classmethod()
h = Holder(); h.data = 1; h.soft = 2; print(h.data, h.soft, Holder.data, Holder.soft, vars(h))
del h.data
super(Square, s), super(Square), super(Square).__get__(s).method(), super(Square, Square).__self_class__
super(Square, 1)
super(1, 1)
super(Square, s).missing
super()
""", globals())
