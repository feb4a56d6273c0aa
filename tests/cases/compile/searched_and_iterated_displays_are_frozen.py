for x in [1, 2]:
    y = x in {1, 1.0, True, 2}, not x in [a, b]
