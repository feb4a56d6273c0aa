from examples import run


class Box[T: int, *Rest, **P]:
    def get[U: (str, bytes) = str](self): ...

class Cell[T]:
    def __init__(self, value): self.value = value

type Later[T] = list[T] | Defined
Defined = int
T, = Cell.__type_params__

run(r"""
list[int], dict[str, list[int]].__args__, tuple[()], tuple[int, ...], [*tuple[int]], type[int], list[[int, str]]
list[int] == list[int], list[int] != list[str], hash(list[int]) == hash(list[int]), list[int]("ab"), list[int].__name__
dict[T, list[T]].__parameters__, dict[T, list[T]][int], (list[T] | None)[str]
list[int][str]
list[T][int, str]
isinstance([], list[int])
int | str, int | None, int | int, (int | str) == (str | int), (int | str | int).__args__, isinstance(None, int | None)
int | 1
None | None
Box.__type_params__, Box.__type_params__[0].__bound__, Box.__type_params__[2].args, T.__infer_variance__, T.has_default()
U, = Box.get.__type_params__; print(U.__constraints__, U.__default__, T.__default__)
Cell[int](3).value, Cell[int], Cell.__parameters__, Cell.__bases__
Later, Later.__value__, Later[int], Later.__type_params__, Later | None, Later.__module__
Later.__value__ = 1
type(T)("V", covariant=True), type(T)("V", int, str).__constraints__
type(T)("V", int)
class Derived(T): pass
""", globals())
