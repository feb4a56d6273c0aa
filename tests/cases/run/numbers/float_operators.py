from _operator import add, eq, floordiv, ge, lt, mod, mul, ne, sub, truediv
from examples import Digest, outcome

magnitudes = [0.0, 0.1, 0.5, 1.0, 2.5, 3.0, 1e-300, 5e-324, 1e300, 2.0**53, 2.0**62, 2.0**64, float("inf")]
floats = magnitudes + [-number for number in magnitudes] + [float("nan")]
ints = [0, 1, -3, True, 2**53 + 1, 2**62, -(2**64) - 1, 10**400]

for operator in add, sub, mul, truediv, floordiv, mod, divmod, pow, lt, ge, eq, ne:
    digest = Digest()
    for left in floats:
        for right in floats + ints:
            digest.add((outcome(operator, left, right), outcome(operator, right, left)))
    print(operator.__name__, digest)

for function in int, round, abs, bool, float.as_integer_ratio, float.is_integer, float.__floor__, float.__ceil__:
    print(function.__name__, [outcome(function, number) for number in (0.5, -2.5, 1e22, -0.0, *floats[-2:])])
print([hash(number) for number in floats[:-1]])

digest = Digest()
for number in floats + [n / 1000 for n in range(-3005, 3005, 10)] + [1.7e308, 123456789.987654321]:
    for places in -400, -308, -3, -1, 0, 1, 2, 8, 15, 22, 23, 300, 400:
        digest.add(outcome(round, number, places))
print("round", digest)
