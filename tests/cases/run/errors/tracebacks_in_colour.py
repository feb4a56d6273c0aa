import posix
from capture import report


def divide(a):
    return 1 + a / 0

posix.putenv(b"PYTHON_COLORS", b"1")
if hasattr(__import__("sys").modules.get("os"), "environ"):
    __import__("os").environ["PYTHON_COLORS"] = "1"
report(divide, 1)
report(compile, "print(1 2)", "<text>", "exec")
