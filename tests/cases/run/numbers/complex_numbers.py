from examples import run


class Rotation:
    def __complex__(self):
        return 1j


class Number(complex):
    pass


run(r"""
complex(), complex(1), complex(imag=2), complex(1j, 1j), complex(-0.0, -0.0), complex(Rotation(), 2), Number(1, 2)
[complex(text) for text in ("1", "j", "-J", "1+j", " ( 1e3-2.5j ) ", "1_0j", "inf-nanj")]
complex("1+")
complex("1 + 2j")
complex("1_j")
complex("1", 2)
complex(1, "2")
complex([])
complex(1, [])
z = complex(3, 4)
z + 1, 1.5 - z, z * z, z / 2j, z**2, z**-1, 2**z, -z, +z, abs(z), z.conjugate(), z.real, z.imag, z.__getnewargs__()
z == 3, complex(3) == 3, complex(2**53) == 2**53 + 1, z != z, hash(z), hash(complex(2.5)), bool(z - z)
z / 0
(z - z) ** -1
z ** 1e9
pow(z, 2, 3)
z < z
z // 2
abs(complex(1.7e308, 1.7e308))
""", globals())
