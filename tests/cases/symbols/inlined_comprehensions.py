def f(a):
    b = [lambda: x for x in a]
    return {y: [a for z in y] for y in b}, (w for w in a)
