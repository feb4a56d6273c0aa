def f(a, b, /, c, d=4, *, e, g=7):
    return a, b, c, d, e, g


def collect(a=0, /, *rest, key=None, **others):
    return a, rest, key, others


def nothing():
    pass


class Thing:
    def __init__(self, size, colour="red"):
        self.parts = size, colour

    def anything(*args):
        return len(args)


class Returns:
    def __init__(self):
        return 1


calls = [
    "f(1, 2, 3, e=5)", "f(1, 2, e=5, d=0, c=3, g=1)", "f()", "f(1)", "f(1, 2)", "f(1, 2, 3)", "f(1, 2, 3, 4, 5)",
    "f(1, 2, 3, 4, 5, e=1)", "f(1, 2, 3, c=1)", "f(a=1, b=2)", "f(1, 2, 3, z=1)", "nothing(1)", "nothing(1, 2)",
    "collect()", "collect(1, 2, 3, a=4, key=5)", "collect(*'ab', *[1], **{'x': 1}, **{'y': 2})", "collect(*1)", "collect(1, *1)",
    "collect(**1)", "collect(x=1, **{'x': 2})", "collect(**{1: 2})", "Thing(1).parts", "Thing(colour=1, size=2).parts",
    "Thing()", "Thing(1, color=2)", "Thing(1).anything(2)", "Returns()", "(1)()", "len(**{'a': 1}, a=2)",
]
for call in calls:
    try:
        print(call, "->", eval(call))
    except TypeError as error:
        print(call, "!!", error)
