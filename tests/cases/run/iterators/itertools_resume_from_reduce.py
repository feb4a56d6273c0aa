from itertools import *


def rebuild(value):
    """What copy.deepcopy does to an iterator."""
    if type(value) in (tuple, list):
        return type(value)(map(rebuild, value))
    if not hasattr(value, "__next__") and type(value).__name__ != "_tee_dataobject":
        return value
    function, arguments, *state = value.__reduce__()
    copy = function(*rebuild(arguments))
    if state and state[0] is not None:
        copy.__setstate__(rebuild(state[0]))
    return copy


data = [1, 2, 0, 4]
for iterator in (
    count(1, 2), cycle(data), repeat(1, 3), accumulate(data), chain(data, data), compress(data, data),
    dropwhile(bool, data), takewhile(bool, data), filterfalse(None, data), islice(data, 1, None, 2),
    starmap(pow, [(2, 3), (3, 2)]), zip_longest(data, [1], fillvalue=9), tee(data)[0], product(data, [5, 6]),
    permutations(data, 2), combinations(data, 2), combinations_with_replacement(data, 2),
):
    print(type(iterator).__name__)
    for steps in 0, 1, 5:
        list(islice(iterator, steps))
        print(" ", list(islice(rebuild(iterator), 6)))
