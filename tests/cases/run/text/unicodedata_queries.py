from unicodedata import *

from show import show

show(r'''
[(category(c), bidirectional(c), east_asian_width(c), mirrored(c), combining(c), decomposition(c), name(c, None)) for c in "a(é\u0301½中각\u05d0\0\U0010ffff\U0001e030"]
[(decimal(c, None), digit(c, None), numeric(c, None)) for c in "7²½万a"], unidata_version
lookup("latin small letter e with acute"), lookup("LATIN SMALL LETTER R WITH TILDE"), [normalize(form, "é\u0301ﬁ") for form in ("NFC", "NFD", "NFKC", "NFKD")], is_normalized("NFC", "e\u0301")
ucd_3_2_0.category("😀"), ucd_3_2_0.normalize("NFKC", "\U0002f868\u1d2c"), ucd_3_2_0.unidata_version
decimal("a")
name("\0")
lookup("nonesuch")
category("ab")
normalize("X", "a")
''', globals())
