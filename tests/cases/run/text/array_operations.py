from array import array, _array_reconstructor

from show import show

show(r'''
a = array("i", [3, 1, 2])
a.append(4), a.extend((5, 6)), a.insert(-1, 0), a.pop(0), a.remove(2), a.reverse(), a, a.index(4), a.count(1), 5 in a, a[1:4], a[::-2], a + a[:1], a[:2] * 2
a[0] = 9; a[1:3] = array("i", [7]); del a[::2]; a += a; a *= 2
a.tolist(), a.itemsize, a.typecode, a[:1].tobytes(), a < array("d", [8]), a == a[:], list(a), array("H", b"\1\2"), array("f", [0.5]), array("w", "é😀"), array("b")
h = array("h", [1]); h.byteswap(); h.frombytes(b"\2\0"); h.fromlist([3])
h, h.__reduce_ex__(2), h.__reduce_ex__(3)[1], _array_reconstructor(array, "h", 5, b"\0\1")
array("x")
array("b", [128])
array("B", [-1])
array("i", [1.5])
array("i", "a")
array("h", b"a")
a[99]
a + array("b")
a.remove(99)
a.tounicode()
view = memoryview(a)
a.append(1)
''', globals())
