async def f[T: (await x, y)](): pass
