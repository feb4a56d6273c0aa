class Picky:
    def __add__(self, other):
        return "sum" if other == 1 else NotImplemented

    def __radd__(self, other):
        return "reflected"


for statement in ["x = x + 1", "x = x + 2.5", "x = x + x", "x += 2", "x += 1", "x = 1 + x"]:
    x = Picky()
    try:
        exec(statement)
        print(statement, "->", x)
    except TypeError as error:
        print(statement, "!!", error)
