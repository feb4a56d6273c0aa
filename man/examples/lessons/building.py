def by_loop(n):
    squares = []
    for i in range(n):
        squares.append(i * i)
    return squares


def by_comprehension(n):
    return [i * i for i in range(n)]
