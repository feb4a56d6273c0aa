from _tokenize import TokenizerIter


def show(source, **options):
    lines = iter(source.splitlines(True))

    def readline():
        line = next(lines)
        print("read", ascii(line))
        return line

    try:
        for token in TokenizerIter(readline, **options):
            print(ascii(token))
    except SyntaxError as error:
        print(type(error).__name__, error.msg, error.lineno, error.offset)


show('if é: # c\r\n\tx = ("""a\né""", \\\n  f"""{y\n}b\n""",\n\n)\nz', extra_tokens=True)
show("if x:\n    y\n  z\n", extra_tokens=True)
show("x = (1,\n", extra_tokens=True)
show("x = '''\n\n", extra_tokens=True)
show("é\n".encode("latin-1"), extra_tokens=True, encoding="latin-1")

for source in ["if x: # c\n  y += 1\n", "x = 012\n"]:
    try:
        for token in TokenizerIter(iter(source.splitlines(True)).__next__, extra_tokens=False):
            print(token[:4])
    except SyntaxError as error:
        print(error.msg)

long = ["x = '''\n", *["a line\n"] * 5000, "'''\n", "y\n"]
print([token[2:4] for token in TokenizerIter(iter(long).__next__, extra_tokens=True)])

for readline, options in [(lambda: b"x", {}), (lambda: "x", {"encoding": "utf-8"}), (lambda: 1 // 0, {})]:
    try:
        next(TokenizerIter(readline, extra_tokens=True, **options))
    except (TypeError, ZeroDivisionError) as error:
        print(error)
