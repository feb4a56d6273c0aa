import math
from examples import outcome

inf, nan = math.inf, math.nan
numbers = [0.0, -0.0, 0.25, -0.75, 1, -1, 2.5, -3, 30.5, -150.25, 171, 1000, 1e-300, inf, -inf, nan]


def rounded(result):  # the last digit belongs to the C library
    return f"{result:.13g}" if isinstance(result, float) else result


for name in """acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 fabs gamma lgamma log log10
        log1p log2 sin sinh sqrt tan tanh ulp degrees radians floor ceil trunc frexp modf isfinite isinf isnan""".split():
    print(name, *(rounded(outcome(getattr(math, name), x)) for x in numbers), sep="; ")

pairs = [(0.0, -1), (-0.0, 0.0), (-8, 0.5), (5.5, 2), (-7, 2), (1, 0), (inf, 2), (2, -inf), (nan, 0), (10, 400)]
for name in "atan2 copysign fmod pow remainder log nextafter isclose".split():
    print(name, *(rounded(outcome(getattr(math, name), x, y)) for x, y in pairs), sep="; ")
