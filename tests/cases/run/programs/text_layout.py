"""Breaks paragraphs into justified lines by dynamic programming, and shows what an edit changed."""

import itertools
import sys

OLD = """Die Straße war lang, und über den Dächern stand ein blasser Mond. Niemand wußte,
woher der Fremde kam; er trug einen grauen Mantel und sprach — leise — von 3½ Jahren auf See."""
NEW = OLD.replace("blasser", "großer roter").replace("— leise — ", "").replace("Niemand", "Keiner")


def memoized(function):
    known = {}

    def wrapper(*args):
        if args not in known:
            known[args] = function(*args)
        return known[args]

    wrapper.known, wrapper.__name__ = known, function.__name__
    return wrapper


def justify(words, width):
    @memoized
    def best(start):
        if start == len(words):
            return 0, ()
        ends = itertools.accumulate((len(w) + 1 for w in words[start:]), initial=-1)
        fitting = list(itertools.takewhile(lambda used: used <= width, ends))[1:]
        return min(((width - used) ** 3 * (start + n < len(words)) + best(start + n)[0], (start + n, *best(start + n)[1]))
                   for n, used in enumerate(fitting, 1))

    cost, breaks = best(0)
    for start, end in itertools.pairwise((0, *breaks)):
        first, *rest = words[start:end]
        each, extra = divmod(width - sum(map(len, words[start:end])), len(rest) or 1) if end < len(words) else (1, 0)
        yield first + "".join(" " * (each + (i < extra)) + word for i, word in enumerate(rest))
    return cost, len(best.known)


def framed(lines, width):
    yield "┌" + " Seite 1 ".upper().center(width, "─") + "┐"
    result = yield from (f"│{line.ljust(width)}│" for line in lines)
    yield "└" + "─" * width + "┘"
    return result


@memoized
def edits(old, new):
    if not old or not new:
        return tuple("-" + w for w in old) + tuple("+" + w for w in new)
    if old[0] == new[0]:
        return edits(old[1:], new[1:])
    return min(("-" + old[0], *edits(old[1:], new)), ("+" + new[0], *edits(old, new[1:])), key=len)


print(*framed(justify(OLD.split(), 38), 38), sep="\n")
sys.stdout.write(" ".join(edits(tuple(OLD.split()), tuple(NEW.split()))) + "\n")
print(edits.__name__, len(edits.known), OLD[:10].casefold(), OLD[:10].swapcase(), [w for w in OLD.split() if w.isnumeric()])
