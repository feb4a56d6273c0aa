"""Runs lines of Python and prints what each gives or raises."""


def run(lines, names):
    for line in lines.strip().splitlines():
        try:
            try:
                code = compile(line, "<example>", "eval")
            except SyntaxError:
                code = compile(line, "<example>", "exec")
            result = eval(code, names)
            print(line if result is None else f"{line} -> {result!r}")
        except Exception as error:
            print(f"{line} raises {type(error).__name__}: {error}")


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as error:
        return f"{type(error).__name__}: {error}"


class Digest:
    """Stands for more results than are worth storing."""

    def __init__(self):
        self.count = self.state = 0

    def add(self, result):
        self.count += 1
        self.state = (self.state * 1000003 + int.from_bytes(repr(result).encode())) % (2**89 - 1)

    def __repr__(self):
        return f"{self.count} results, digest {self.state:x}"
