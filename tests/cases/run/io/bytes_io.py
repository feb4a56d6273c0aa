from _io import BytesIO

from show import show

show(r'''
b = BytesIO(b"one\ntwo\nthree"); room = bytearray(2)
b.readline(), b.readinto(room), room, b.read(1), b.readlines(), b.seek(-2, 2), b.write(b"XYZ"), b.seek(16), b.write(b"!"), b.getvalue(), b.truncate(2), b.seek(0), list(b)
view = b.getbuffer(); view[0] = 65
b.write(b"a")
view.release(), b.getvalue(), b.__getstate__()
b.write("a")
b.seek(-1)
b.fileno()
b.close()
b.getvalue()
''', globals())
