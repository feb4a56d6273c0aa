from _csv import *
from _io import StringIO

from show import show

def written(*rows, **settings):
    out = StringIO()
    writer(out, **settings).writerows(rows)
    return out.getvalue()


show(r'''
list(reader(['a,"b,""c""",é\r\n', "", '"multi\n', 'line",', ",x"]))
list(reader(["a; b\\;c;'d'"], delimiter=";", escapechar="\\", quotechar="'", skipinitialspace=True)), list(reader(['1,"2",,""'], quoting=QUOTE_STRINGS))
list(reader(['"a"b'], strict=True))
list(reader(['"a'], strict=True))
list(reader(["a\nb"]))
list(reader([b"a"]))
written(["a", 1, None, 'q"', "x,y", "l\n"], [""], []), written(["a", 1.5, None], quoting=QUOTE_NONNUMERIC), written(["a,b"], quoting=QUOTE_NONE, escapechar="\\", lineterminator="|")
written(["a,b"], quoting=QUOTE_NONE)
written(1)
register_dialect("tabs", delimiter="\t"), list_dialects(), get_dialect("tabs").delimiter, list(reader(["a\tb"], "tabs")), unregister_dialect("tabs")
get_dialect("tabs")
reader([], delimiter="ab")
reader([], delimiter='"')
reader([], quoting=9)
field_size_limit(3), field_size_limit()
list(reader(["abcd"]))
''', globals())
