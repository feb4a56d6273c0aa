import a.b, c as d
global e
del f
(g): int
match h:
    case [i, *j] | {1: i, **j}: pass
with k as l: pass
