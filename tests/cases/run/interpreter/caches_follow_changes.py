import builtins


class Base:
    shared = 1

    def who(self):
        return "base"


class Child(Base):
    def __init__(self):
        self.own = 0

    def who(self):
        return "child of " + super().who()


class Other:
    shared = who = own = list


def look(x):
    return x.shared, x.who(), x.own, len("ab"), limit


def write(x):
    x.own = "written"


limit = 1
x = Child()
changes = [
    "Base.shared = 2", "Child.shared = property(lambda self: 3)", "del Child.shared", "x.shared = 4", "del x.shared",
    "Base.who = lambda self: 'new base'", "x.who = lambda: 'own'", "del x.who", "x = Child()", "write(x)",
    "Child.own = property(lambda self: 'got', lambda self, value: print('set', value))", "write(x)", "del Child.own",
    "limit = 2", "len = lambda s: 'global'", "del len", "real = builtins.len; builtins.len = repr", "builtins.len = real",
    "x.__dict__['own'] = 'through dict'", "Child.__bases__ = (type('Third', (), dict(shared=0, who=lambda s: 'third')),)",
    "Child.__getattribute__ = lambda self, name: str", "del Child.__getattribute__", "x.__class__ = Other", "x = Other",
    "Child.__init__ = lambda self: setattr(self, 'own', 'new init'); x = Child()", "del limit",
]
for change in changes:
    exec(change)
    try:
        print(change[:30].ljust(30), {repr(look(x)) for _ in range(3)})
    except NameError as error:
        print(error)

code = compile("[value for _ in range(2)]", "<text>", "eval")
print([eval(code, {"value": n}) for n in range(3)], eval(code, {"value": "global"}, {"value": "local"}))
print([f(*a) for f, a in [(len, ["a"]), (int, []), (Other, []), (lambda: 1, []), (abs, [-1]), (str.upper, ["a"])] if f is not Other])
print([[n for n in it] for it in (range(2), [1], (2,), "a", {3: 0}, (n for n in [4]), range(2**70, 2**70 + 1))])
