match (a), type[b]
match[a]: int
match (a), *b:
    case C(_=1) | {None: [*_], -1 - 2j: (case,), **match}: pass
type type[T: a = b, *U = *c, **V] = lazy
ﬁ = lambda a, /, b=1, *c, d, e=2, **f: 0
