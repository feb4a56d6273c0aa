from array import array

from show import show

class Lender:
    def __buffer__(self, flags):
        return memoryview(b"lent")

    def __release_buffer__(self, view):
        print("released")


show(r'''
data = bytearray(range(12)); m = memoryview(data)
len(m), m[1], m[-1], m[2:5].tolist(), m[::-4].tobytes(), m[::2][1:3].hex(), m.obj is data, m.format, m.shape, m[::3].strides, m[::3].contiguous, m.nbytes
m[0] = 9; m[1:3] = b"ab"; m[4:10:2] = m[:3]
data, m == data, m[:2] != b"xx", m.cast("H").tolist(), m.cast("B", (3, 4))[1:].tolist(), m.cast("h", [2, 3])[1, 2], m.cast("B", (2, 6)).tobytes("F")
m[12]
m[0] = 256
m[0] = "a"
m[:2] = b"abc"
m["a"]
m.toreadonly()[0] = 1
hash(m)
m.cast("d")
m.cast("H").cast("I")
m[::2].cast("B")
b"".join([m[::2]])
hash(memoryview(b"abc")[1:]) == hash(b"bc"), list(memoryview(array("d", [1.5]))), memoryview(array("i", [1, 2])) == memoryview(b"\1\2")
with memoryview(b"x") as closed: pass
closed[0]
closed == closed, closed == b"x"
memoryview(1)
bytes(Lender()), memoryview(Lender()).tolist()
''', globals())
