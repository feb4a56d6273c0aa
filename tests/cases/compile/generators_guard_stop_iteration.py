def f():
    yield 1
    yield from x
async def g():
    async for x in y:
        yield await x
h = lambda: (yield)
