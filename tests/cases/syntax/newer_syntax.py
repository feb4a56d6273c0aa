lazy import a
lazy from . import b
t"a{ b = !r:>{c}}" t"{d}"
[*a for a in b], (*a or b for a in c), {**a for a in b}, f(*a for a in b)
try: pass
except* A, B,: pass
match a:
    case +1 + 2j: pass
