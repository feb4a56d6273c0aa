"""Runs the Game of Life on a set of live cells."""

AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def generation(live):
    counts = {}
    for x, y in live:
        for dx, dy in AROUND:
            cell = x + dx, y + dy
            counts[cell] = counts.get(cell, 0) + 1
    return {cell for cell, count in counts.items() if count == 3 or count == 2 and cell in live}


live = {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)}
for _ in range(1100):
    live = generation(live)
print(len(live), min(live), max(live))
