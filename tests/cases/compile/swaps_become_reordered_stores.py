def f(a, b, c):
    a, b, c = c, a, b
    a, a = b, c
