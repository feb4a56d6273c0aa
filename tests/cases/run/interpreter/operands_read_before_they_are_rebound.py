def swaps(a, b, c):
    a, b = b, a + b
    a, b, c = c, a, b
    d = a, (a := [a]), a
    e = b + (b := 10) + b
    f = g = h = [c]
    f[0], f = 5, None
    return a, b, c, d, e, f, g, h is g


def keeps_old_value_alive():
    x = [1] * 3
    return x + (x := [2]), x


def augmented(box, rows, i):
    box.n += 1
    box.inner.n *= 3
    rows[i] += 1
    box.rows[i][0] -= 2
    rows[i:] += [9]
    return box.n, box.inner.n, rows, box.rows


def chained(a, b, c):
    return a < b < c, a < b > c, (a and b) or c, a if b else c, not a < b, [1 < x <= c for x in (a, b, c)]


def strings(s):
    t = s
    s += "b"
    s += s
    u = s
    s = s + "c"
    return s, t, u, "<" + s + ">", 2 * s, [0] * 2 + [1]


def unpacking(pair):
    a, b = pair
    (c, d), [e, *f], g = "xy", range(3), a
    a, a = b, a
    p, q, r, s, t, u = range(6)
    pair, z = pair
    return a, b, c, d, e, f, g, p, q, r, s, t, u, pair, z


def deep(x):
    return max(x, 1, x, 2, x, 3, x, 4, x, 5, x, 6, x, 7, [x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x,
               (x := x + 1), x < 2 < x, x * 2][-1])


class Box:
    pass


box = Box()
box.n, box.inner, box.rows = 1, Box(), [[5]]
box.inner.n = 2
print(swaps(1, 2, 3), keeps_old_value_alive(), augmented(box, [4], 0), sep="\n")
print(chained(1, 2, 3), chained(0, 2.5, 1), strings("a" * 2), unpacking([7, 8]), deep(4), sep="\n")
