from _io import *
from _io import _RawIOBase

from show import show

class Trickle(_RawIOBase):
    def __init__(self, *pieces):
        self.pieces = list(pieces)

    def readable(self):
        return True

    writable = readable

    def readinto(self, room):
        piece = self.pieces.pop(0) if self.pieces else b""
        if piece is not None:
            room[: len(piece)] = piece
            return len(piece)

    def write(self, data):
        self.pieces.append(bytes(data[:3]))
        return len(self.pieces[-1])


show(r'''
r = BufferedReader(Trickle(b"ab", b"c\nd", None, b"ef", b"g"), 4)
r.peek(), r.readline(), r.read(3), r.read1(), r.read(), r.read(1)
Trickle(b"a", b"b\n").read(), Trickle(b"a", b"\n", b"b").readline(), BufferedReader(Trickle(None)).read(1)
w = BufferedWriter(Trickle(), 4)
w.write(b"ab"), w.raw.pieces[:], w.write(b"cdefghi"), w.flush(), w.raw.pieces
both = BufferedRandom(BytesIO(b"0123456789"), 4)
both.read(1), both.write(b"ab"), both.tell(), both.read(2), both.seek(-1, 1), both.read(1), both.truncate(7), both.seek(0), both.read()
pair = BufferedRWPair(Trickle(b"in"), Trickle())
pair.read(2), pair.write(b"out"), pair.close(), pair.closed
r.write(b"a")
r.read(-2)
r.seek(0)
BufferedReader(Trickle(), 0)
BufferedReader(_RawIOBase())
type(r.detach()).__name__
r.read()
w.close()
w.write(b"a")
''', globals())
