from _random import Random
from examples import Digest, outcome

random = Random(3)


def shapes(count):
    noise = [random.getrandbits(20) - 2**19 for _ in range(count)]
    yield noise
    yield [number % 4 for number in noise]
    yield sorted(noise)[::-1]
    yield [index // 3 for index in range(count)][::-1]
    yield sorted(noise[: count // 3]) + sorted(noise[count // 3 :])
    yield [index if number % 40 else number for index, number in enumerate(noise)]


class Counted:
    comparisons = 0

    def __init__(self, number):
        self.number = number

    def __lt__(self, other):
        Counted.comparisons += 1
        return self.number < other.number


keys = {
    "int": int,
    "big int": lambda number: number << 60,
    "float": lambda number: number / 7 or -0.0,
    "float or NaN": lambda number: number / 7 if number % 11 else float("nan"),
    "int or float": lambda number: number if number % 2 else number / 3,
    "str": lambda number: "é\0"[number % 2] * (number % 10) + str(number),
    "tuple": lambda number: (number % 5, str(number % 7), -number),
    "ragged tuple": lambda number: (str(number % 3), 0.5)[: number % 3],
    "object": Counted,
}
inputs = [shape for count in (0, 1, 2, 5, 63, 64, 200, 1500) for shape in shapes(count)]
for name, key in keys.items():
    digest = Digest()
    for numbers in inputs:
        for reverse in False, True:
            digest.add(sorted(range(len(numbers)), key=lambda index: key(numbers[index]), reverse=reverse))
    print(name, digest)
print(Counted.comparisons, "comparisons")

items = [3, "a", 1] * 50
print(outcome(items.sort), len(items), items.count("a"))
items = [3, 1, 2]
print(outcome(lambda: items.sort(key=lambda item: items.append(0) or item)), items)
print(outcome(lambda: items.sort(key=lambda item: 1 // (item - 2))), items)

words = [prefix + "\0" * (n % 3) + str(n * 7 % 5) * (n % 2) for n in range(60) for prefix in ("", "seven77", "long " * 40)]
print(sorted(words) == sorted(words, key=list), sorted(zip(words, words[::-1])) == sorted(zip(words, words[::-1]), key=list))
