[(a := 1) for _ in b]
def f():
    return ((c := 1) for _ in b)
