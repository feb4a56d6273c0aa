from _io import *

from show import show

def reading(data, chunk=3, **settings):
    stream = TextIOWrapper(BufferedReader(BytesIO(data)), "utf-8", **settings)
    stream._CHUNK_SIZE = chunk
    return stream


def resumes_everywhere(data):
    stream, marks = reading(data), []
    while True:
        marks.append((stream.tell(), stream.read(1)))
        if not marks[-1][1]:
            return [mark for mark, _ in marks], all(stream.seek(mark) == mark and stream.read(1) == text for mark, text in marks)


def written(text, encoding="utf-8", **settings):
    stream = TextIOWrapper(BytesIO(), encoding, **settings)
    stream.write(text)
    return stream.buffer.getvalue(), stream.detach().getvalue()


show(r'''
[list(reading("é\r\n€\rx\n😀".encode(), newline=newline)) for newline in (None, "", "\n", "\r", "\r\n")]
r = reading(b"ab\r\ncdefg\nh")
r.read(1), r.readline(), r.readline(2), r.read(), r.newlines, r.read(), r.seek(0), next(r)
r.tell()
r.seek(1, 1)
r.write("a")
r.reconfigure(encoding="ascii")
resumes_everywhere("aé€\r\n😀\nz".encode())
reading(b"a\xff").read()
reading(b"a\xe2\x82", errors="replace").read(5)
written("é\n"), written("a\n", newline="\r\n", line_buffering=True), written("é", "ascii", errors="replace", write_through=True)
written("é", "ascii")
written(b"a")
TextIOWrapper(BytesIO(), "utf-8", newline="x")
r, r.close(), r.closed
r.read()
d = IncrementalNewlineDecoder(None, True)
d.decode("a\r"), d.getstate(), d.decode("\nb\r", True), d.newlines
''', globals())
