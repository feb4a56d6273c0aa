class A:
    [(x := 1) for _ in y]
