from show import show

class Packet:
    def __bytes__(self):
        return b"packet"


show(r'''
bytes(), bytes(3), bytes([1, 255]), bytes("é", "utf-8"), bytes(Packet()), bytes(range(2)), bytearray(2), bytearray(b"a"), bytearray("é", "latin-1")
bytes("a")
bytes(1, "ascii")
bytes(-1)
bytes([256])
bytearray([256])
bytes(["a"])
bytes(1.5)
b"abc"[1], b"abc"[-1:], b"abcdef"[::-2], list(b"ab"), b"a" + bytearray(b"b"), bytearray(b"a") + b"b", b"ab" * 2, b"a" < bytearray(b"b"), hash(b"ab") == hash("ab")
b"abc"[3]
b"abc"[str()]
b"a" + "b"
hash(bytearray())
b"\x01\xab\xff".hex(), b"abcde".hex(":", 2), b"abcde".hex(b" ", -2), bytes.fromhex("01 aB\nff"), bytearray.fromhex("00")
bytes(range(0, 256, 7)).hex(), bytes(range(230, 251)).hex("-", 9), b"ab".hex(":", -5)
bytes.fromhex("0")
bytes.fromhex("0g")
b"a".hex("ab")
repr(b"'\"\n\x80"), repr(bytearray(b"it's")), bytearray(b"a\xff").__reduce_ex__(2), bytearray(b"a").__reduce_ex__(3)
''', globals())
