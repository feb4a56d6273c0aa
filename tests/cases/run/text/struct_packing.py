from _struct import *

from show import show

show(r'''
pack("<bHiq", -1, 2, -3, 4), pack(">?c3s4p2x", 1, b"c", b"toolong", b"ab"), pack("!efd", 1.5, -2.0, 0.1), pack("@bi", 1, 2), calcsize("bq0i"), calcsize("= 2h l")
unpack("<bHQ", b"\xff\2\0" + b"\xff" * 8), unpack(">?2s3p", b"\2ab\1xy"), unpack(">4e", b"\0\1\x7b\xff\xfc\0\x80\0"), unpack_from("B", b"abc", -1), list(iter_unpack(">H", b"\0\1\0\2"))
[pack(">e", x) for x in (65504.0, 2049.0, 2051.0, 1e-8, 6e-8, 6.1e-5)]
target = bytearray(4); s = Struct(">H"); s.pack_into(target, 1, 258)
target, s, s.size, s.format, s.unpack_from(target, offset=1)
pack("B", 256)
pack("<q", 2**63)
pack("i", 1.5)
pack("d", "a")
pack(">f", 1e300)
pack("e", 65520.0)
pack("c", b"ab")
pack("s", "a")
pack("2i", 1)
pack("y")
pack("3")
unpack("i", b"a")
unpack_from("i", b"abcde", 2)
s.pack_into(target, -1, 0)
iter_unpack("i", b"abc")
''', globals())
