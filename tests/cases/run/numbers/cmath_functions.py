import cmath
from examples import outcome


def rounded(result):  # the last digit belongs to the C library
    if isinstance(result, tuple):
        return tuple(map(rounded, result))
    return f"{result:.12g}" if isinstance(result, (complex, float)) else result


numbers = [0, 1, 1j, 0.5 - 2j, complex(-4, -0.0), complex(1000, 1), complex(cmath.inf, 1), complex(cmath.nan, 1)]
for name in """acos acosh asin asinh atan atanh cos cosh exp log log10 sin sinh sqrt tan tanh phase polar
        isfinite isinf isnan""".split():
    print(name, *(rounded(outcome(getattr(cmath, name), z)) for z in numbers), sep="; ")

print(rounded(cmath.log(8j, 2)), outcome(cmath.log, 2, 1), outcome(cmath.sqrt, "1"))
print([rounded(outcome(cmath.rect, *pair)) for pair in ((2, 1), (-1, 0), (cmath.inf, 0), (0, cmath.inf), (1, cmath.inf))])
print(cmath.isclose(1j, 1j + 1e-12), cmath.isclose(cmath.infj, 1j), cmath.nanj, cmath.pi)
