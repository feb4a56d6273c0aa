class Pause:
    def __await__(self):
        print("resumed with", (yield "paused"))


async def numbers():
    try:
        sent = yield 1
        await Pause()
        yield sent
        yield 3
    except KeyError:
        yield "caught"
    finally:
        await Pause()
        print("cleaned up")


def drive(awaitable):
    steps = []
    try:
        while True:
            steps.append(awaitable.send("go" if steps else None))
    except (StopAsyncIteration, StopIteration, RuntimeError, TypeError) as error:
        print(steps, repr(error))


g = numbers()
for request in (lambda: g.asend(5), g.__anext__, lambda: g.asend("echo"), lambda: g.athrow(KeyError()), g.aclose, g.__anext__, g.aclose):
    drive(request())
drive(anext(g, "default"))


async def stubborn():
    try:
        yield
    finally:
        yield


async def leaks():
    yield next(iter(()))


g = stubborn()
drive(g.__anext__())
drive(request := g.aclose())
drive(request)
drive(leaks().__anext__())


async def wrong(value):
    await value


coroutine = wrong(Pause())
print(coroutine.send(None), type(coroutine.cr_await).__name__, coroutine.cr_suspended)
drive(wrong(coroutine))
drive(coroutine)
drive(coroutine)
drive(wrong(3))


async def asks_itself():
    yield await anext(g)


g = asks_itself()
drive(anext(g))
