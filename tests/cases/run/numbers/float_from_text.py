from examples import run


run(r"""
[float(text) for text in ("1", "-.5", "5.", "1_0.0_1e1_0", " 1E-3\n", "٣.٥", b"2.5", "-0", "+Infinity", "-iNf", "nan")]
[float(text) for text in ("9007199254740993", "0.1e23", "1e23", "4.9e-324", "2.4e-324", "1e999", "0e99999999999999999999")]
float("0." + "0" * 400 + "1e401"), float("123456789" * 5)
float("")
float(".")
float("1e")
float("1_.0")
float("1._0")
float("0x10")
float("infinit")
float(None)
[number.hex() for number in (0.0, -0.0, 1.0, -0.1, 5e-324, 1.7976931348623157e308, float("inf"))]
[float.fromhex(text) for text in ("0x1.8p1", " -ff ", ".8", "0X1P-1074", "0x1p-1075", "0x1.00000000000018p0", "-inf")]
float.fromhex("0x0.ffffffffffffecp-1022"), float(str(0xFFFFFFFFFFFFEC * 5**1078) + "e-1078"), float.fromhex("0p99999999999999999999")
float.fromhex("0x1p1024")
float.fromhex("0x")
float.fromhex("1p")
""", globals())
