import sys


def outer():
    shared, own = 1, [2]

    def inner():
        frame = sys._getframe(1)
        print(frame.f_code.co_name, frame.f_lineno, sorted(frame.f_locals), frame.f_back.f_code.co_name)
        frame.f_locals["own"] = ["replaced"]
        frame.f_locals["shared"] += shared
        frame.f_locals["extra"] = 3
        return frame

    frame = inner()
    print(shared, own, locals()["extra"], [sorted(locals()) for item in [0]])
    return frame


ended = outer()
print(ended.f_lineno, ended.f_locals["own"], ended.f_back is sys._getframe(), ended.f_globals is globals())
ended.clear()
print(dict(ended.f_locals))


def fail(depth):
    try:
        return fail(depth - 1) if depth else 1 / 0
    finally:
        depth = "cleaned"


try:
    fail(2)
except ZeroDivisionError as error:
    entry = error.__traceback__
    while entry:
        print(entry.tb_lineno, entry.tb_frame.f_lineno, entry.tb_frame.f_locals.get("depth"))
        entry = entry.tb_next


def unbound(flag):
    if flag:
        early = cell = 1
    return (lambda: cell)() if flag is None else early


for flag in (False, None):
    try:
        unbound(flag)
    except NameError as error:
        print(type(error).__name__, error)

code = fail.__code__
print(code.co_varnames, code.co_argcount, list(code.co_lines())[:3], list(code.co_positions())[2], code == code.replace())
fail.__code__ = (lambda depth: "other code").__code__.replace(co_name="renamed")
print(fail(0), fail.__code__.co_name, fail.__name__)
