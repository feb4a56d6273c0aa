def f():
    'ends with "'
class A:
    "both ''' and \"\"\"\n\t\0"
f"{a!r:>{w}}'{ {1} }{{\n", f"{'a'}\"", f'\'\'\'"""{b}'
