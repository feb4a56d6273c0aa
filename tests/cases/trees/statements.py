@d
async def f[T: int = str, *U, **V](a: int = 1, *b, c, **d) -> None:
    async with a as b, c:
        async for x, y in z: await x
        else: raise E from None
if a: pass
elif b: del c, d
else: assert a, b
try: from .. import a as b
except* E as e: (x): int = 1
finally: a = b, c = d
while a: a //= 2
match a:
    case A(1, b=[*_]) | {"k": None, **r} as c if d: type T = int
