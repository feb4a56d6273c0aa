def f(a):
    while a is not None:
        g(b)
        b = a
        del a
