import _abc
from examples import run


class Meta(type):
    def __init__(cls, *arguments): _abc._abc_init(cls)
    def __instancecheck__(cls, instance): return _abc._abc_instancecheck(cls, instance)
    def __subclasscheck__(cls, subclass): return _abc._abc_subclasscheck(cls, subclass)

def abstract(function):
    function.__isabstractmethod__ = True
    return function

class Animal(metaclass=Meta):
    @abstract
    def speak(self): ...
    @property
    @abstract
    def legs(self): ...

class Quiet(Animal):
    def speak(self): ...

class Sized(metaclass=Meta):
    __abc_tpflags__ = 1 << 5
    @classmethod
    def __subclasshook__(cls, other): return hasattr(other, "count") or NotImplemented

class Row:
    def __len__(self): return 1
    def __getitem__(self, index): return [5][index]

def match(value):
    match value:
        case [item]: return item

run(r"""
Animal()
Quiet()
isinstance(1, Animal), _abc._abc_register(Quiet, int), isinstance(True, Animal), issubclass(str, Animal)
isinstance([], Sized), isinstance(Row(), Sized), match(Row()), _abc._abc_register(Sized, Row), match(Row())
_abc._abc_register(Quiet, Animal)
_abc._abc_register(Quiet, 1)
issubclass(1, Animal)
_abc._reset_registry(Quiet); _abc._reset_caches(Quiet); print(issubclass(int, Quiet))
""", globals())
