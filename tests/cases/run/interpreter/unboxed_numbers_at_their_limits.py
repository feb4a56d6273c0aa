def table(a, b):
    return [a + b, a - b, a * b, a < b, a == b, a >= b, -a, a + 1, 1 - a, 3 * a]


edge = 2**62
for a, b in [(edge - 1, 1), (-edge, 1), (-edge, -1), (2**31, 2**31), (edge, -edge), (2**53 + 1, 2.0**53), (3, 0.5),
             (6e38, 6e38), (1e-38, 1e-38), (1e308, 1e308), (5e-324, 0.0), (-0.0, 0.0), (float("inf"), float("inf"))]:
    print(table(a, b))
for a, b in [(-7, 2), (7, -2), (-edge, -1), (edge - 1, 3), (1, 61), (1, 62), (-1, 62), (-1, 63), (5, 64)]:
    print(a // b, a % b, a / b, a & b, a | b, a ^ b, b >= 0 and (a << b, a >> b))

nan, other = float("nan"), float("inf") - float("inf")
print(nan is nan, nan is other, nan == nan, nan != nan, [nan] == [nan], [nan] == [other], len({nan, nan, other}))
print(nan in [nan], other in [nan], "less" if nan < 1.0 else "not less", "more" if not nan >= 1.0 else "not more")
for a, b in [(1.0, 0.0), (1, 0), (1.0, 0)]:
    try:
        a / b
    except ZeroDivisionError as error:
        print(error)
