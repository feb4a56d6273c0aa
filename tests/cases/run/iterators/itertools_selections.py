from examples import run
from itertools import *


def words(selections):
    return " ".join(map("".join, selections))


run(r"""
words(product("ab", "xyz")), words(product("ab", repeat=3)), list(product()), list(product("ab", ""))
words(permutations("abcd")), words(permutations("abcd", 2)), list(permutations("ab", 0)), list(permutations("ab", 3))
words(combinations("abcde", 3)), list(combinations("ab", 0)), list(combinations("ab", 3))
words(combinations_with_replacement("abc", 3)), list(combinations_with_replacement("", 0)), list(combinations_with_replacement("", 1))
product("a", repeat=-1)
permutations("a", -1)
permutations("a", 1.0)
combinations("a", -1)
combinations(1, 1)
""", globals())
