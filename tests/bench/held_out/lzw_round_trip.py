"""Compresses generated prose with LZW and expands it again."""

WORDS = "the quick brown fox jumps over a lazy dog while seven wizards box in an old barn".split()


def prose(count):
    state = 1
    for n in range(count):
        state = state * 48271 % 2147483647
        word = WORDS[state % len(WORDS)]
        yield word.capitalize() + "." if n % 9 == 8 else word


def compress(text):
    table, codes, run = {chr(n): n for n in range(128)}, [], ""
    for c in text:
        if run + c in table:
            run += c
        else:
            codes.append(table[run])
            if len(table) < 16384:
                table[run + c] = len(table)
            run = c
    return codes + [table[run]]


def expand(codes):
    table = [chr(n) for n in range(128)]
    pieces = [table[codes[0]]]
    for code in codes[1:]:
        piece = table[code] if code < len(table) else pieces[-1] + pieces[-1][0]
        if len(table) < 16384:
            table.append(pieces[-1] + piece[0])
        pieces.append(piece)
    return "".join(pieces)


text = " ".join(prose(350_000))
codes = compress(text)
print(len(text), len(codes), expand(codes) == text)
