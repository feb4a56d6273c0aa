def f():
    for x in y:
        if 0 < x < 9:
            g(a < b < c)
