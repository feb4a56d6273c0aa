def f(a, /, b=1, *, c): return {**a}, {1: 2, **b}
