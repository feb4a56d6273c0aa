(a or b or (c and d)), (-a) ** -b ** c, a - (b - c), (a < b) < c, not (lambda *a: 1), 1 .real
x = [(y := 1) for a, b in (c if d else e) if (yield)], z[1:2, ::3], z[(w := 1)], z[()], *(a or b)
