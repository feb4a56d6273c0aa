def total(rows, scale=2):
    result = 0
    for row in rows:
        try:
            result += row[1:3].count(None) * scale
        except AttributeError:
            if row is None or row > 9:
                break
    return lambda: f"{result!r:>5}"
