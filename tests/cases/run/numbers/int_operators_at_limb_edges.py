from _operator import add, and_, eq, floordiv, lshift, lt, mod, mul, or_, rshift, sub, truediv, xor
from examples import Digest, outcome

magnitudes = [0, 1, 2, 3, 7, 10**18, 10**30, 3**200, 0x9E3779B97F4A7C15]
magnitudes += [2**bits + step for bits in (31, 53, 61, 62, 63, 64, 127, 128, 192) for step in (-1, 0, 1)]
numbers = magnitudes + [-number for number in magnitudes] + [True, False]

for operator in add, sub, mul, floordiv, mod, divmod, truediv, and_, or_, xor, lt, eq:
    digest = Digest()
    for left in numbers:
        for right in numbers:
            digest.add(outcome(operator, left, right))
    print(operator.__name__, digest)

for operator in lshift, rshift, pow, round:
    digest = Digest()
    for left in numbers:
        for right in -20, -1, 0, 1, 2, 5, 61, 62, 63, 64, 65, 127, 128, 129, 300:
            if operator is not pow or abs(left).bit_length() * right < 9000:
                digest.add(outcome(operator, left, right))
    print(operator.__name__, digest)

for function in hash, abs, float, hex, int.__invert__, int.__neg__, int.bit_length, int.bit_count, bool:
    digest = Digest()
    for number in numbers:
        digest.add(outcome(function, number))
    print(function.__name__, digest)

digest = Digest()
for base in numbers[::3]:
    for exponent in numbers[::5]:
        for modulus in numbers[::4]:
            digest.add(outcome(pow, base, exponent, modulus))
print("pow with a modulus", digest)

digest = Digest()
for number in numbers:
    for size in 1, 8, 9, 16, 17, 40:
        for order in "big", "little":
            for signed in False, True:
                data = outcome(lambda: number.to_bytes(size, order, signed=signed))
                digest.add(data)
                if isinstance(data, bytes):
                    digest.add(int.from_bytes(data, order, signed=not signed))
print("bytes", digest)
