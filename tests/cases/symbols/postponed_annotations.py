"doc"
from __future__ import annotations
def f(a: T) -> (lambda: U):
    b: V
