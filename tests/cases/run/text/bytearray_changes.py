from show import show

show(r'''
a = bytearray(b"abcdef")
a.append(103), a.extend([104]), a.insert(0, 48), a.pop(), a.pop(1), a.remove(99), a.reverse(), a, a.copy()
a[0] = 65; a[1:3] = b"xyz"; a[::2] = b"1234"; del a[-1]; a += b"!"; a *= 2
a
del a[::3]; del a[:2]; a[len(a):] = a; a[5:2] = [0]
a
a[::2] = b"1"
a[0:1] = 5
a[0] = 256
a[99] = 0
a.remove(255)
a.extend("ab")
a.extend(1)
a += "a"
view = memoryview(a)
a.append(1)
del a[0]
view.release(), a.clear(), a
a.pop()
queue = bytearray(range(256)) * 100
while len(queue) > 3: del queue[:3]
queue, queue.extend(b"ab"), queue
''', globals())
