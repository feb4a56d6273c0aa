def f(x):
    match x:
        case [a, b] | C(b, k=a) if a:
            pass
        case {'k': -1, **rest} | [None, *_, rest]:
            pass
        case _:
            pass
