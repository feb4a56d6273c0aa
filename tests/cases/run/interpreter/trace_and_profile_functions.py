import sys

events = []


def tracer(frame, event, detail):
    shown = detail[0].__name__ if event == "exception" else getattr(detail, "__name__", detail)
    events.append(f"{frame.f_code.co_name}+{frame.f_lineno - frame.f_code.co_firstlineno} {event} {shown}")
    return tracer


def numbers():
    try:
        yield 1
    finally:
        pass


def work(n):
    total = 0
    while n:
        n -= 1
    for i in range(2): total += i
    try:
        fail()
    except KeyError:
        total = (total +
                 len("ab"))
    running = numbers()
    next(running)
    running.close()
    return total


def fail():
    {}.pop(0)


def joins_in_the_middle():
    for i in range(3):
        if i == 1:
            sys._getframe().f_trace = tracer
            sys.settrace(tracer)
        pass
    sys.settrace(None)


work(100)
for install in (sys.settrace, sys.setprofile):
    install(tracer)
    work(2)
    install(None)
    print(*events, sep="\n", end="\n\n")
    events.clear()
joins_in_the_middle()
print(*events, sys.gettrace(), work(1), sep="\n")
