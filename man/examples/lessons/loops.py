def with_for(n):
    total = 0
    for i in range(n):
        total += i
    return total


def with_while(n):
    total = i = 0
    while i < n:
        total += i
        i += 1
    return total
