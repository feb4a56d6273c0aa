async def f():
    while x:
        with a as b:
            async with c:
                break
