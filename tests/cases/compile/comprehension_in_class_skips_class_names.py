import m
class C:
    a = 1
    b = {k: a for k in a}
c = [m.f() for k in a], m.f()
