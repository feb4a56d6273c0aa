"""Pulls values through long chains of generators."""


class Tree:
    def __init__(self, low, high):
        self.value = middle = (low + high) // 2
        self.left = Tree(low, middle) if low < middle else None
        self.right = Tree(middle + 1, high) if middle + 1 < high else None

    def __iter__(self):
        if self.left:
            yield from self.left
        yield self.value
        if self.right:
            yield from self.right


def without_multiples(numbers, prime):
    for number in numbers:
        if number % prime:
            yield number


def primes(count):
    numbers = iter(range(2, 10**6))
    for _ in range(count):
        yield (prime := next(numbers))
        numbers = without_multiples(numbers, prime)


def permutations(items):
    if not items:
        yield ()
    for i, item in enumerate(items):
        for rest in permutations(items[:i] + items[i + 1:]):
            yield item, *rest


tree = Tree(0, 30_000)
print([sum(tree) for _ in range(8)][-1], [sum(primes(400)) for _ in range(12)][-1], sum(p[0] < p[-1] for p in permutations("abcdefgh")))
