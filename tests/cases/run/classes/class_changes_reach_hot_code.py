def observe(function):
    results = []
    for _ in range(300):
        try:
            result = function()
        except (AttributeError, TypeError) as error:
            result = str(error)
        if result not in results:
            results.append(result)
    print(results)


class Top:
    limit = 1
    def method(self): return "top"

class Middle(Top): pass
class Bottom(Middle): pass

class Other:
    limit = "other"
    def method(self): return "other"
    def __len__(self): return 7

item = Bottom()
readers = [lambda: callable(item.limit) or item.limit, lambda: item.method(), lambda: len(item), lambda: item + 1, lambda: Bottom.limit]
for change in [
    "pass",
    "Top.limit = 2",
    "Middle.limit = 3",
    "item.limit = 4",
    "Top.limit = property(lambda self: 5); Middle.limit = 6",
    "Middle.limit = property(lambda self: 7); Bottom.limit = 8",
    "del item.limit, Middle.limit; Top.limit = 9",
    "Middle.method = lambda self: 'middle'",
    "item.method = lambda: 'own'",
    "Top.__len__ = lambda self: 1; Middle.__add__ = lambda self, other: other",
    "del Top.__len__, Middle.__add__, Middle.method, item.method, Bottom.limit",
    "Middle.__bases__ = (Other,)",
    "item.__class__ = Top",
    "Top.__getattribute__ = lambda self, name: name.upper",
]:
    print("--", change)
    exec(change)
    for reader in readers:
        observe(reader)
