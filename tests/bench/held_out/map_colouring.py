"""Colours graphs and places queens by backtracking with forward checking."""


def solutions(domains, neighbours, conflicts):
    if all(len(values) == 1 for values in domains.values()):
        yield domains
        return
    variable = min((v for v in domains if len(domains[v]) > 1), key=lambda v: len(domains[v]))
    for value in domains[variable]:
        narrowed = dict(domains)
        narrowed[variable] = [value]
        pending = [variable]
        while pending and narrowed:
            fixed = pending.pop()
            for other in neighbours[fixed]:
                before = narrowed[other]
                after = [x for x in before if not conflicts(fixed, narrowed[fixed][0], other, x)]
                if not after:
                    narrowed = None
                    break
                if len(after) == 1 < len(before):
                    pending.append(other)
                narrowed[other] = after
        if narrowed:
            yield from solutions(narrowed, neighbours, conflicts)


size = 9
rows = {row: [other for other in range(size) if other != row] for row in range(size)}
print(sum(1 for _ in solutions({row: list(range(size)) for row in rows}, rows, lambda a, x, b, y: x == y or abs(x - y) == abs(a - b))))
cells = [(x, y) for x in range(4) for y in range(4)]
touching = {a: [b for b in cells if abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1] for a in cells}
print(sum(1 for _ in solutions(dict.fromkeys(cells, "rgb"), touching, lambda a, x, b, y: x == y)))
