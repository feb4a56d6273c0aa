from examples import run


run(r"""
[int(text) for text in ("0", "-0", "+12", " \t42\n", "1_000", "007", "١٢٣", "\u20031\u2003", b"12", bytearray(b"-3"))]
[int(text, 0) for text in ("0x_ff", "0B11", "-0o17", "00", "0_0", "10")]
int("zz", 36), int("0x10", 16), int("0b1", 16), int("1" * 70, 2), int("9" * 40), int("0" * 50 + "1" * 25)
int(memoryview(b"123")[1:])
int("")
int("1__0")
int("_1")
int("1_")
int("- 1")
int("010", 0)
int("0x", 16)
int("12", 2)
int("1\0")
int(b"\xff")
int("x" * 300)
int("1", 1)
int("1", 37)
int(1, 10)
int(base=10)
int([])
int("1" * 4301)
len(str(10**4299)), len(hex(10**5000)), int("f" * 5000, 16).bit_length()
str(10**4300)
""", globals())
