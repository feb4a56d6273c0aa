import os.path as p
from m import *


class C[T: int](Base):
    def method(self, a, b=1, *, c: int = 2):
        a += -b**2 < c
        x, y = b, a
        if a is not None and x not in y and a <= b:
            del self.x
        return super().method(f"{a!r:>{b}} {c!a}", k=len(self.items)), lambda: c
