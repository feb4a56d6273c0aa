x is 1  # "is" with 'int' literal. Did you mean "=="?
x < y is not ()  # "is not" with 'tuple' literal. Did you mean "!="?
x is None, x is ..., x is [1]
assert (x, 'why')  # assertion is always true, perhaps remove parentheses?
[(1, 2) (3, 4)]  # 'tuple' object is not callable; perhaps you missed a comma?
(lambda: 0)()
{1}[0]  # 'set' object is not subscriptable; perhaps you missed a comma?
[[1] [2, 3]]  # list indices must be integers or slices, not tuple; perhaps you missed a comma?
[x][True], {}['a']
try:
    pass
finally:
    f'{x}'()  # 'str' object is not callable; perhaps you missed a comma?
