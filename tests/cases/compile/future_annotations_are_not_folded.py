from __future__ import annotations
def f(a: 1 + 2, /, *b: *T) -> __debug__: pass
x: [y] = 1
