def f():
    for x in y:
        try:
            if x:
                continue
            return g()
        finally:
            h(lambda: 0)
