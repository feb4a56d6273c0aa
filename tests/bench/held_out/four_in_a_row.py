"""Searches a board game with alpha-beta pruning and a transposition table."""

WIDTH, HEIGHT = 7, 6
LINES = [[(x + dx * i) * HEIGHT + y + dy * i for i in range(4)] for x in range(WIDTH) for y in range(HEIGHT)
         for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)) if x + 3 * dx < WIDTH and 0 <= y + 3 * dy < HEIGHT]
THROUGH = [[n for n, line in enumerate(LINES) if cell in line] for cell in range(WIDTH * HEIGHT)]
WORTH = (0, 1, 4, 16, 10_000)


class Game:
    def __init__(self):
        self.heights, self.counts = [0] * WIDTH, [[0] * len(LINES), [0] * len(LINES)]
        self.key, self.table, self.nodes = 0, {}, 0

    def change(self, cell, side, by):
        mine, theirs, gain = self.counts[side], self.counts[1 - side], 0
        for line in THROUGH[cell]:
            mine[line] += by
            gain += WORTH[theirs[line]] if theirs[line] else WORTH[mine[line]]
        self.key ^= (cell * 2 + side + 1) * 0x9E3779B97F4A7 % (1 << 58)
        return gain

    def search(self, side, depth, low, high):
        self.nodes += 1
        if depth == 0:
            return 0
        known = self.table.get((self.key, depth))
        if known is not None and known >= high:
            return known
        for column in (3, 2, 4, 1, 5, 0, 6):
            if self.heights[column] == HEIGHT:
                continue
            cell = column * HEIGHT + self.heights[column]
            self.heights[column] += 1
            score = self.change(cell, side, 1)
            if score < WORTH[4]:
                score -= self.search(1 - side, depth - 1, score - high, score - low)
            self.change(cell, side, -1)
            self.heights[column] -= 1
            low = max(low, score)
            if low >= high:
                self.table[self.key, depth] = low
                break
        return low


game = Game()
print([game.search(0, depth, -10**6, 10**6) for depth in range(1, 10)], game.nodes)
