from examples import Digest, outcome

bounds = [None, -(2**70), -7, -3, -1, 0, 1, 2, 5, 9, 2**70]
slices = [slice(start, stop, step) for start in bounds for stop in bounds for step in bounds]


def assigned(where, values):
    items = list(range(6))
    items[where] = items if values is None else values
    return items


def deleted(where):
    items = list(range(6))
    del items[where]
    return items


actions = {
    "list": lambda where: list(range(6))[where],
    "tuple": lambda where: tuple(range(6))[where],
    "range": lambda where: range(10, -8, -3)[where],
    "indices": lambda where: (where.indices(6), where.indices(2**80)),
    "delete": deleted,
    "assign nothing": lambda where: assigned(where, ()),
    "assign three": lambda where: assigned(where, iter("abc")),
    "assign itself": lambda where: assigned(where, None),
}
for name, action in actions.items():
    digest = Digest()
    for where in slices:
        digest.add(outcome(action, where))
    print(name, digest)
