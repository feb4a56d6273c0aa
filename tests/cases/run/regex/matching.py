from examples import run
from patterns import compiled


def found(pattern, text):
    return [match.regs for match in compiled(pattern).finditer(text)]


run(r"""
found(r"a*", "baaé"), found(r"é|(b)", "€ébé")
found(r"(a|ab)(c|bcd)*$", "abcdc\n"), found(r"(?:(a)|b)*?c", "abcbc"), found(r"(a*)*b", "aab b")
found(r"<.+?>", "<é><>>\n>"), found(r"\d{2,3}", "1 12345 ٣٤")
found(r"(?<=é)\w(?!x)", "éa ébx é"), found(r"(?>a+)a|(?:ab)++a|b*+b", "aa abab ababa")
found(r"(<)?\w+(?(1)>|$)", "<a> <b c"), found(r"(?i)(é\w)\1", "éaÉA éaéb")
found(r"(?m)^\w+$", "a\nb c\né"), found(r"\b.\B", "ab é1 c"), found(r"(?s)\A.*\Z", "a\n")
found(r"[^α-ω€xz\s]+", "aβ€éx y"), found(rb"(?iL)a\w", b"Ab a-")
found(r"(?:a|bc)*d", "abc" * 200000 + "d")
""", globals())
