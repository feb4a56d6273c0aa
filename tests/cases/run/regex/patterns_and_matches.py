from examples import run
from patterns import compiled
import _sre

run(r"""
p = compiled(r"(?P<key>\w+)=(?P<value>\d+)?"); m = p.search("é clé= x=1", 1)
p, p.pattern, p.flags, p.groups, p.groupindex, p == compiled(p.pattern), hash(p) == hash(compiled(p.pattern)), compiled(r"(?m)^\w+$")
m, m[0], m.group(), m.group("key", 2), m.groups(), m.groups(""), m.groupdict(0), m.span(1), m.start(2), m.end("key")
m.pos, m.endpos, m.lastindex, m.lastgroup, m.string, m.re is p, m.__copy__() is m
p.match(" a="), p.match(" a=", 1), p.fullmatch("a=1 "), p.fullmatch("a=1 ", endpos=3)
p.findall("a=1 b="), compiled(r"a*").findall("baa"), p.split("a=1, b=;"), p.split("a=1, b=;", 1), compiled(r"a*").split("baac")
p.sub("é", "a=1, b="), p.subn(lambda match: match["key"].upper(), "a=1, b=", 1), p.sub(lambda match: None, "a=1."), p.subn("", "none")
binary = compiled(rb"(a)(b)?"); scanner = binary.scanner(bytearray(b"aab-a"))
scanner.match(), scanner.match(), scanner.search(), scanner.search(), binary.findall(memoryview(b"aab")), binary.sub(b"-", b"cab")
m.group(3)
m.span("absent")
p.match(b"a=")
binary.match("a")
p.match(1)
p.sub(lambda match: 1, "a=")
_sre.compile("", 0, [16], 0, {}, ())
_sre.compile("", 0, [17, 5, 1], 0, {}, ())
_sre.compile("", 0, [2**40], 0, {}, ())
_sre.template("", ["", -1, ""])
_sre.unicode_tolower(0xC9), _sre.ascii_tolower(0xC9), _sre.unicode_iscased(0xDF), _sre.ascii_iscased(49)
""", globals())
