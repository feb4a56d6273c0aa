import _string

from show import show

show(r'''
"{} {}".format(1, "é"), "{1}{0}{1}".format("a", "b"), "{x!r:>6}|{y!a}".format(x="a", y="é"), "{{{}}}".format(1), "{:{}.{}f}".format(3.14159, 8, 2)
"{0.real} {1[0]} {2[k]} {2[1]} {3[:]}".format(3, [7], {"k": 1, 1: 2}, {":": 5}), "{a}".format_map({"a": None}), "{!s:5}|".format(None)
"{".format()
"}".format()
"{0".format(1)
"{0:{".format(1)
"{a{b}".format()
"{!}".format(1)
"{!x}".format(1)
"{!rr}".format(1)
"{} {0}".format(1)
"{0} {}".format(1)
"{2}".format(1)
"{name}".format()
"{0.}".format(1)
"{0[a]b}".format({"a": 1})
"{:{:{}}}".format(1, 2, 3)
"{}".format_map({})
list(_string.formatter_parser("a{{b{0.x!r:>{w}}c{}"))
first, rest = _string.formatter_field_name_split("0.a[1][b]")
first, list(rest)
''', globals())
