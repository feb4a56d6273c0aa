import _codecs

from show import show

def fields(action):
    try:
        action()
    except UnicodeError as error:
        return error.encoding, error.object, error.start, error.end, error.reason


handlers = "ignore", "replace", "backslashreplace"


show(r'''
[fields(lambda: data.decode()) for data in (b"a\xff", b"\xe2\x82", b"\xe2\x82a", b"\xed\xa0\x80", b"\xc0\x80", b"\xf4\x90\x80\x80")]
[fields(lambda: "aé€\ud800\ud801b".encode(name)) for name in ("ascii", "latin-1", "utf-8", "utf-16", "utf-32-be")]
["aé€😀".encode("ascii", name) for name in (*handlers, "xmlcharrefreplace", "namereplace")]
[b"a\xff\xe2\x82b".decode("utf-8", name) for name in (*handlers, "surrogateescape")], b"\xe9".decode("L1"), b"\x80".decode("US-ASCII", "replace")
"\udcff".encode("utf-8", "surrogateescape"), "\ud800".encode("utf-8", "surrogatepass"), b"\xed\xa0\x80".decode("utf-8", "surrogatepass"), "\ud800".encode("utf-16-be", "surrogatepass")
fields(lambda: "\udc80\ud800".encode("utf-8", "surrogateescape"))
"é".encode("ascii", "nonesuch")
b"\xff".decode("ascii", "xmlcharrefreplace")
"a".encode("nonesuch")
"a".encode("utf\0")
_codecs.register_error("mark", lambda error: (f"<{error.start}:{error.end}>", error.end))
"aé€b€".encode("ascii", "mark"), b"\xffa\xfe".decode("utf-8", "mark")
_codecs.register_error("far", lambda error: ("", 99)), _codecs.register_error("wrong", lambda error: 1)
"é".encode("ascii", "far")
b"\xff".decode("ascii", "wrong")
_codecs.lookup_error("replace")(UnicodeEncodeError("ascii", "aéé", 1, 3, "no")), _codecs.lookup_error("backslashreplace")(UnicodeTranslateError("é", 0, 1, "no"))
_codecs.lookup_error("ignore")(ValueError())
''', globals())
