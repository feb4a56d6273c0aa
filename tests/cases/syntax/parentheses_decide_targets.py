(a): int
(a()).b: int = 1
(a).b += 1
[*a, (b, c)] = () = yield
del (a), [b.c, ()]
with (a, b) as c, (d): pass
with (a, b as c,): pass
if a: b;
