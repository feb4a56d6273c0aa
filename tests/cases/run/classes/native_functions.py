from examples import run

run(r"""
[].clear(1)
[].append()
[].append(x=1)
[].pop(1, 2)
[].insert(1)
[].pop("1")
[].pop(2**70)
[].sort(1)
[].sort(revers=True)
len(1, 2)
"".split(1, 2, 3)
"".split(" ", sep=" ")
"".removeprefix(1)
"".encode(errors=None)
round()
sum()
list(1, 2)
list(x=1)
dict.fromkeys()
list.append()
list.append(1, 2)
vars(dict)["fromkeys"](int, [])
type("Tagged", (tuple,), {"__init__": lambda self, items, tag: None})([1], tag=2)
len, list.append, vars(dict)["fromkeys"], vars(type)["__name__"], [].append.__qualname__, dict.fromkeys.__self__
len.__module__, len.__reduce__(), list.append.__objclass__, "a".upper == "a".upper, str.maketrans.__self__
list.pop.__text_signature__, list.sort.__text_signature__, len.__text_signature__
""", globals())
