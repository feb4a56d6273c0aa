def with_for(items):
    total = 0
    for item in items:
        total += item
    return total


def with_filter(items):
    total = 0
    for item in items:
        if item:
            total += item
    return total
