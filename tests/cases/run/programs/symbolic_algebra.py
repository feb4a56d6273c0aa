"""Differentiates and simplifies expression trees with structural pattern matching."""

import math


class Expr:
    __slots__ = __match_args__ = ("op", "args")

    def __init__(self, op, *args):
        self.op, self.args = op, args

    def __eq__(self, other):
        return isinstance(other, Expr) and (self.op, self.args) == (other.op, other.args)

    def __hash__(self):
        return hash((self.op, self.args))

    def __str__(self):
        match self.args:
            case []:
                return self.op
            case [only]:
                return f"{self.op}({only})"
            case [left, right]:
                return f"({left} {self.op} {right})"


for name, symbol in [("add", "+"), ("mul", "*"), ("pow", "^")]:
    setattr(Expr, f"__{name}__", lambda a, b, op=symbol: simplify(Expr(op, a, b)))
    setattr(Expr, f"__r{name}__", lambda a, b, op=symbol: simplify(Expr(op, b, a)))


def simplify(e):
    match e:
        case Expr("+", (0, a) | (a, 0)) | Expr("*", (1, a) | (a, 1)) | Expr("^", (a, 1)):
            return a
        case Expr("*", (0, _) | (_, 0)):
            return 0
        case Expr("*", (int(a) | float(a), Expr("*", (int(b), rest)))):
            return a * b * rest
        case Expr("*", (Expr() as a, int(n))):
            return n * a
        case Expr("+", (a, b)) if a == b:
            return 2 * a
    return e


def derive(e):
    match e:
        case int() | float():
            return 0
        case Expr(args=()):
            return 1
        case Expr("+", (a, b)):
            return derive(a) + derive(b)
        case Expr("*", (a, b)):
            return derive(a) * b + a * derive(b)
        case Expr("^", (a, int(n))):
            return n * a ** (n - 1) * derive(a)
        case Expr("sin", (a,)):
            return Expr("cos", a) * derive(a)
        case Expr("cos", (a,)):
            return -1 * Expr("sin", a) * derive(a)


def value(e, x):
    rules = {"+": lambda a, b: a + b, "*": lambda a, b: a * b, "^": pow, "x": lambda: x, **vars(math)}
    return rules[e.op](*(value(a, x) for a in e.args)) if isinstance(e, Expr) else e


x = Expr("x")
for e in (3 * x**4 + x * x, Expr("sin", x**2) * 0.5):
    for order in range(4):
        print(order, str(e)[:90], round(value(e, 1.25), 9))
        e = derive(e)
print(len({x + 1, x + 1, 1 + x}))
