from _json import *

from show import show

class Context:
    strict, object_hook, object_pairs_hook = True, None, None
    parse_float, parse_int, parse_constant = float, int, str


def dump(value, indent=None, sort=False, skip=False):
    encoder = make_encoder({}, list, encode_basestring_ascii, indent, ": ", ",", sort, skip, False)
    return "".join(encoder(value, 0))


scan = make_scanner(Context)


show(r'''
scan('é {"a": [1, -2.5e1, true, null, NaN], "é\\n": {"a": "\\ud83d\\ude00\\u00e9"}, "n": 12345678901234567890} ', 2)
scan("01", 0), scan("1.e", 0), scan("[ ]", 0), scanstring('"a long string with a \\t in it" x', 1), scanstring('a\nb"', 0, False)
scan("[1, x]", 0)
encode_basestring('é"\\\n\x01\x7f and some more'), encode_basestring_ascii("é😀\x7f and some more")
dump({"b": [1, 2.5, None, True], 1: (), None: {}, 2.5: range(2), "big": -2**70}), dump({"b": [1], "a": {}}, " ", True), dump({(): 1, "a": 2}, skip=True)
dump({(): 1})
dump(float("nan"))
cycle = []; cycle.append([cycle])
dump(cycle)
scan("[" * 20000 + "]" * 20000, 0)
len(scan("[" + "[[1]]," * 20000 + "0]", 0)[0])
''', globals())
