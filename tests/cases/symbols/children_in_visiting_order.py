@(lambda: 1)
def f(a: (lambda: 2) = (lambda: 3), *b: (lambda: b), c: (lambda: c), **d: (lambda: d)):
    try:
        pass
    except E:
        def g(): pass
    else:
        def h(): pass
