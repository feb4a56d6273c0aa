def f(z):
    a = 1
    return lambda: (a, z)
def g():
    pass
