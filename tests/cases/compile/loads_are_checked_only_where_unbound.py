def f(a, b):
    if a:
        c = 1
    del b
    return a, b, c, c
