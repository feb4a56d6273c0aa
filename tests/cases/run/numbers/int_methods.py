from examples import run


class Index:
    def __index__(self):
        return 7


class Wrong:
    def __int__(self):
        return 1.5


class Number(int):
    pass


run(r"""
int(), int(-3.9), int(1e30), int(Index()), int(True), type(int(Number(5)))
int(Wrong())
int(float("inf"))
int(float("nan"))
Number(), Number(-2**70), Number("12") + 1, type(-Number(1)), hash(Number(-1)), {5: "found"}[Number(5)]
n = Number(2**64); n.tag = "kept"
n.tag, n - 1, n.real, n.imag, n.numerator, n.denominator, n.conjugate(), n.as_integer_ratio(), n.is_integer()
(5).__trunc__(), (5).__floor__(), (5).__ceil__(), True.__getnewargs__(), round(25, -1), round(35, -1), round(7, None)
(255).to_bytes(), (0).to_bytes(0), int.from_bytes([1, 0]), type(Number.from_bytes(b"a")), bool.from_bytes(b"\2")
(256).to_bytes()
(-1).to_bytes(2)
(1).to_bytes(-1)
(1).to_bytes(1, "middle")
int.from_bytes("text")
int.from_bytes(5)
1 << int("-1")
1 << int(2**80)
0 << int(2**80), -5 >> int(2**200), int(-1) ** (2**80 + 1), int(2) ** -2, pow(3, -1, 7)
int(0) ** -1
pow(2, -1, 4)
pow(2, 2, 0)
float(10**400)
int(10**400) / 3
bool(), bool([0]), bool(1) & True, bool(1) | 2, bool(1) ^ True, bool(1) + True, -bool(1), repr(False)
""", globals())
