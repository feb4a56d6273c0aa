import posix

from show import show

path = f"/tmp/pystage-case-{posix.getpid()}"


def describe(mode, **settings):
    with open(path, mode, **settings) as file:
        return type(file).__name__, file.mode, file.readable(), file.writable(), file.tell()


show(r'''
open(path, "w", encoding="utf-8").write("é\nline two\n")
open(path, "rb").read(), list(open(path, encoding="latin-1"))
[describe(mode) for mode in ("r", "rb", "r+", "ab", "a+b")], describe("rb", buffering=0)
f = open(path, "r+b", buffering=0); room = bytearray(3)
f.readinto(room), f.seek(-2, 2), f.write(b"!"), f.truncate(), f.seek(0), f.readall(), f.isatty(), f.closefd, f.close(), f
f.read()
open(path, "rb", buffering=0).write(b"a")
open("/nonexistent/file")
open("/")
open(path, "rw")
open(path, "q")
open(path, "rbt")
open(path, "rb", encoding="utf-8")
open(path, buffering=0)
open(path, closefd=False)
open("a\0")
open(1.5)
open(-1)
open(999)
posix.unlink(path)
''', globals())
