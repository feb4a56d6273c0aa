def f(x):
    return [lambda: x for x in x if x for y in [x]], (x for x in x for y in x)
