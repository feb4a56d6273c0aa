from _codecs import *

from show import show

show(r'''
"a😀".encode("utf-16"), "a😀".encode("utf-16-be"), "a".encode("utf-32"), b"\xfe\xff\0a".decode("utf-16"), b"a\0\0\0".decode("utf-32")
utf_8_decode(b"a\xe2\x82"), utf_16_le_decode(b"a\0=\xd8"), utf_16_ex_decode(b"\xfe\xff\0a"), utf_32_be_decode(b"\0\0\0a\0"), utf_16_encode("a", None, 1)
utf_16_le_decode(b"a", "strict", True)
utf_16_le_decode(b"\0\xdc", "strict", True)
utf_16_le_decode(b"\0\xd8a\0", "strict", True)
utf_32_le_decode(b"\0\0\x11\0", "strict", True)
utf_7_encode("a+é-€ 😀~"), utf_7_decode(b"a+-+AOk--+2D3eAA.", None, True), utf_7_decode(b"a+AO"), utf_7_decode(b"a+IK-b\xff", "replace", True)
utf_7_decode(b"+AO", "strict", True)
charmap_decode(b"\0\1\2", "replace", "a\ufffe"), charmap_decode(b"\0\1", None, {0: "xy", 1: 0x20ac}), charmap_encode("a€z", "replace", {97: 1, 0x20ac: b"EU", 63: 63})
charmap_encode("b€", "strict", charmap_build("ab"))
unicode_escape_encode("a\\\n\x7fé€😀'"), raw_unicode_escape_encode("\\é€😀"), escape_encode(b"a'\\\n\xff")
unicode_escape_decode(br"\101\x41\u20ac\U0001f600\N{bullet}\n\\"), raw_unicode_escape_decode(br"\n\u20ac\\u20ac"), escape_decode(br"\x41\101\n"), unicode_escape_decode(br"a\u20", None, False)
unicode_escape_decode(br"\x4")
unicode_escape_decode(br"\N{nonesuch}")
unicode_escape_decode(br"\U00110000")
escape_decode(br"\x4")
escape_decode(b"\\")
register(lambda name: (lambda s: (s[::-1], 0), lambda s: (s.upper(), 0), None, None) if name == "back_wards" else None)
encode("abc", "Back-Wards"), decode("abc", "back wards")
"abc".encode("back_wards")
''', globals())
