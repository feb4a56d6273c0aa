from show import show

show(r'''
[format("héllo", s) for s in ("", "8", ">8", "^8", "*^9", "€<7", ".2", "8.3s", "08")]
[format(-1234567, s) for s in ("d", ",", "_", "+12", "=12", "012,", "#x", "#_b", "#012X", "o", "n", "^12,d", ".1f", "e", "%")]
[format(n, s) for n, s in ((0, "04,"), (1234, "08,"), (65, "c"), (0x20ac, ">3c"), (True, ""), (True, "d"), (2**70, ","), (-2**70, "#x"), (5, " d"))]
[format(1234.5678, s) for s in ("", "f", ".2f", ".0f", "#.0f", "e", ".2E", "g", ".3g", "#.8g", ".3", ".6", "%", ",.1f", "012,.1f", "+", "n", "<12")]
[format(x, ".2f") for x in (0.005, 0.015, 0.125, 0.375, 2.675, -0.001, 1e22, 1e-30, 99.995, 99.999)], format(0.5, ".0f"), format(1.5, ".0f"), format(2.5, ".0f")
[format(x, s) for x in (0.0, 1e16, 1e-5, 100.0, 1e23, 5e-324) for s in ("", "12", "g", ".3", ".15e", "#g", "#")]
format(0.1, ".60f"), format(1e100, "f"), format(0.1, ".30e"), format(9.9999, ".2e"), format(1.7976931348623157e308, ".5g"), len(format(5e-324, ".2000f"))
[format(x, s) for x in (float("inf"), float("-inf"), float("nan")) for s in ("F", "+g", "08,", "%")]
format(-0.0, "z"), format(-0.001, "z.1f"), format(-0.06, "z.1f"), format(-1e-9, "+z.0e"), format(-0.0, "+z.0e")
[format(1.5-2j, s) for s in ("", "12", ".2f", "+e", "^14.1f", ",")], format(3j, ">6"), format(complex(-0.0, 0), "z"), format(1234+0j, ",.1f")
format("a", "d")
format("a", "+")
format("a", "=5")
format("a", "#")
format("a", ",")
format(1, ".2")
format(1, "s")
format(1, ",x")
format(1, ",_")
format(1, "+c")
format(-1, "c")
format(1, "z")
format(1, "5.")
format(1, "dd")
format(1, "9" * 30)
format(1.0, "d")
format(1.0, "\x01")
format(1.0, ".9999999999f")
format(1j, "05")
format(1j, "=5")
format(1j, "%")
''', globals())
