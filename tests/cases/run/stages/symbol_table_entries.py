import _symtable


def show(entry):
    print(entry.name, entry.type, entry.lineno, entry.nested, entry.varnames, sorted(entry.symbols.items()))
    for child in entry.children:
        show(child)


SOURCE = """
import a
def f[T](b, *c):
    global d
    e: int = [lambda: g for g in b]
    class H:
        b = 1
        def m(self): return b
"""
show(_symtable.symtable(SOURCE, "file", "exec"))
show(_symtable.symtable(b"x + 1", b"file", "eval"))
print(sorted((name, value) for name, value in vars(_symtable).items() if name.isupper()))

for arguments in [("nonlocal x", "file", "exec"), ("x", "file", "run"), (1, "file", "exec")]:
    try:
        _symtable.symtable(*arguments)
    except SyntaxError as error:
        print(error.msg, error.filename, error.lineno, error.offset)
    except (TypeError, ValueError) as error:
        print(type(error).__name__)
