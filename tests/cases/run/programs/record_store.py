"""A small object mapper: a metaclass, validating descriptors and queries built from operators."""


class Test:
    def __init__(self, check, text):
        self.check, self.text = check, text

    def __and__(self, other):
        return Test(lambda row: self.check(row) and other.check(row), f"({self.text} AND {other.text})")

    def __invert__(self):
        return Test(lambda row: not self.check(row), f"NOT {self.text}")


class Column:
    def __init__(self, kind, default=None):
        self.kind, self.default = kind, default

    def __set_name__(self, owner, name):
        self.name = name

    def __get__(self, row, owner):
        return self if row is None else vars(row).get(self.name, self.default)

    def __set__(self, row, value):
        if not isinstance(value, self.kind):
            raise TypeError(f"{type(row).__qualname__}.{self.name} takes {self.kind}, not {value!r}")
        vars(row)[self.name] = value

    def __gt__(self, value):
        return Test(lambda row: getattr(row, self.name) > value, f"{self.name} > {value!r}")

    def __eq__(self, value):
        return Test(lambda row: getattr(row, self.name) == value, f"{self.name} = {value!r}")


class Table(type):
    def __new__(meta, name, bases, namespace, **options):
        table = super().__new__(meta, name, bases, namespace, **options)
        table.rows = []
        table.columns = [k for c in reversed(table.__mro__) for k, v in vars(c).items() if isinstance(v, Column)]
        return table

    def __call__(cls, **values):
        row = super().__call__()
        for name, value in values.items():
            setattr(row, name, value)
        cls.rows.append(row)
        return row

    def __getitem__(cls, test):
        print("SELECT * FROM", cls.table, "WHERE", test.text)
        return list(filter(test.check, cls.rows))

    def __len__(cls):
        return len(cls.rows)


class Row(metaclass=Table):
    def __init_subclass__(cls, table=None):
        cls.table = table or cls.__name__.lower() + "s"

    def __repr__(self):
        return "<%s>" % " ".join("%s=%r" % (name, getattr(self, name)) for name in self.columns)


class Named(Row):
    name = Column(str)


class Priced(Row):
    price = Column(int | float, 0)


class Book(Named, Priced, table="shelf"):
    year = Column(int, 2000)


for values in [dict(name="A", price=12.5, year=1965), dict(name="B", price=30), dict(name="C"), dict(price="free")]:
    try:
        Book(**values)
    except TypeError as error:
        print(error)
print(len(Book), Named.table, [c.__name__ for c in Book.__mro__])
print(Book[(Book.price > 10) & ~(Book.year == 2000)], Book[~(Book.name > "B")])
