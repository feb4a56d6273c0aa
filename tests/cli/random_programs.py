"""usage: random_programs.py SEED COUNT DIRECTORY

Writes valid programs of random shape, with uneven spacing, comments and line ends.
"""

import random
import re
import sys
from pathlib import Path

# In a form, E is an expression, A an atom, N a name, T a target, B a block, and a space may be widened.
NAMES = ["a", "b", "c", "é", "match", "type", "null", "yes", "__private"]
LITERALS = r"""0 1 255 0x_ff 12345678901234567890 1.5 1e400 2j None True ... '' "it's" b'\0' r'\d' '\ud800' '中\n'"""
ATOMS = ["N", "N", "(E)", "(E, E)", "[E, *A]", "{E: E, **A}", "{E, E}", "N.N", "N[E]", "N[E:E, ::E]", "N(E, k=E)"]
ATOMS += ["N(*A, **A)", "[E for T in A if A]", "(E for T in A)", "{E: E for T in A}", "f'{N!r:>{N}}{{x'", "f'{N = }'"]
ATOMS += ["'''two\nlines'''", "(E,  # comment\n E)"]
EXPRESSIONS = ["A", "A", "A + A", "A * -A", "A ** A", "A // A % A", "A << A | A", "~A @ A", "not A", "A and A or A"]
EXPRESSIONS += ["A < A <= A", "A not in {1, 2}", "A if A else A", "(lambda p, *q, r=A: E)", "A \\\n  - A"]
TARGETS = ["N", "N", "(N, *N)", "N.N", "N[N]"]
SIMPLE = ["T = E", "T = T = E", "N += E", "N: E = E", "E", "del N", "assert A and A, E", "raise E from E", "pass; E"]
SIMPLE += ["import a.b as N", "from .a import N", "type N[V] = E"]
COMPOUND = ["if E:B", "if E:Belif E:Belse:B", "while E:Belse:B", "for T in E:B", "with E as T, E:B", "class N(N):B"]
COMPOUND += ["try:Bexcept E as N:Bfinally:B", "try:Bexcept* N:B", "@N\ndef N(p, /, q=E, *r, s: E, **t) -> E:B"]
COMPOUND += ["async def N[V]():B"]


def expand(form, depth):
    def part(match):
        if match[0] == " ":
            return random.choice([" "] * 8 + ["  ", "\t"])
        if match[0] == "N":
            return random.choice(NAMES)
        if match[0] == "A" and (depth <= 0 or random.random() < 0.3):
            return random.choice(NAMES + LITERALS.split())
        forms = {"E": EXPRESSIONS, "A": ATOMS, "T": TARGETS}[match[0]]
        return expand(random.choice(forms), depth - 1)

    return re.sub(r"[ EANT]", part, form)


def block(indent, depth):
    text = ""
    for _ in range(random.randint(1, 3)):
        form = random.choice(COMPOUND if depth and random.random() < 0.6 else SIMPLE)
        if "B" not in form:
            text += indent + expand(form, 3) + random.choice(["\n", "\n", "\n\n", "  # note\n", " \n"])
        for clause in form.split("B")[:-1]:
            text += "".join(indent + expand(line, 3) + "\n" for line in clause.split("\n"))
            text += block(indent + random.choice([" ", "    "]), depth - 1)
    return text


seed, count, directory = sys.argv[1:]
random.seed(int(seed))
Path(directory).mkdir()
for number in range(int(count)):
    source = block("", 3).replace("\n", random.choice(["\n", "\n", "\r\n"]))
    Path(directory, f"{number:04}.py").write_bytes(source.encode())
