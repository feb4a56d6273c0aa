"""Each of these frees or changes something that the runtime is in the middle of using."""
import gc
from _weakref import ref


def attempt(function):
    try:
        print(function.__name__, function())
    except Exception as error:
        print(function.__name__, type(error).__name__)
    gc.collect()


@attempt
def method_removes_itself():
    class A:
        def __add__(self, other):
            del A.__add__, A.__radd__
            return NotImplemented
        def __radd__(self, other): return 1
    class B(A): pass
    return A() + B()

@attempt
def class_changes_during_comparison():
    class Other: pass
    def make():
        class A:
            def __eq__(self, other):
                self.__class__ = other.__class__ = Other
                gc.collect()
                return NotImplemented
        return A()
    return make() == make()

@attempt
def iterator_loses_next():
    class A:
        def __iter__(self): return self
        def __next__(self):
            del A.__next__
    try:
        list(A())
    except (AttributeError, TypeError):
        return "refused"

@attempt
def finalizer_changes_attributes():
    class Value:
        def __del__(self):
            vars(owner).clear()
            owner.late = 1
    class Owner: pass
    owner = Owner()
    owner.a, owner.b = Value(), Value()
    del owner.b
    return vars(owner)

@attempt
def finalizer_reads_replaced_class_attribute():
    class Value:
        def __del__(self): seen.append(getattr(Owner, "item", None))
    class Owner: item = Value()
    seen = []
    Owner.item
    del Owner.item
    return seen

@attempt
def mro_uses_unfinished_class():
    class Meta(type):
        def mro(cls):
            seen.append((cls.__mro__, hasattr(cls, "x"), repr(super(cls, cls))[:6]))
            return type.mro(cls)
    seen = []
    class A(metaclass=Meta): x = 1
    return seen, A.x

@attempt
def mro_fails_below_a_new_base():
    class Meta(type):
        def mro(cls):
            if ready:
                raise KeyError
            return type.mro(cls)
    ready = False
    class Old: x = "old"
    class New: x = "new"
    class A(Old): pass
    class B(A, metaclass=Meta): pass
    ready = True
    try:
        A.__bases__ = New,
    except KeyError:
        Old.x = "still old"
    return A.x, B.x, New.__subclasses__()

@attempt
def mro_omits_object():
    class Meta(type):
        def mro(cls): return [cls]
    class A(metaclass=Meta): pass
    return A.__mro__[0].__name__

@attempt
def class_dies_with_its_instances():
    class Meta(type): pass
    class A(metaclass=Meta):
        __slots__ = "own", "__dict__"
        def __del__(self): seen.append(type(self).__name__)
    class B(A): pass
    seen = []
    A.kept = [A(), B()]
    A.kept[1].own = A.kept[1].other = Meta.last = B
    watcher = ref(Meta)
    del A, B, Meta
    gc.collect()
    return sorted(seen), watcher()

@attempt
def finalizer_revives_class():
    def make():
        class A:
            def __del__(self): revived.append(self)
            def method(self): return "alive"
        A.only = A()
    revived = []
    make()
    gc.collect()
    return revived.pop().method()

@attempt
def builtin_slot_on_wrong_class():
    class A:
        __len__ = list.__len__
        __getitem__ = list.__getitem__
    return len(A())

@attempt
def arguments_change_while_shown():
    class Shrinks:
        def __repr__(self):
            error.args = ()
            return "shrinks"
    error = ValueError(Shrinks(), [1])
    return repr(error)

@attempt
def call_refers_to_itself():
    class A: pass
    A.__call__ = A()
    return A()()

@attempt
def descriptor_refers_to_itself():
    class A: pass
    A.__get__ = A.item = A()
    A.__call__ = staticmethod(lambda *arguments: A().item)
    return A().item

@attempt
def deeply_nested_classes_tuple():
    classes = int
    for _ in range(1000000):
        classes = classes,
    return isinstance("", classes)

@attempt
def long_context_chain():
    error = None
    for _ in range(200000):
        error, error.__context__ = KeyError(), error
    return "freed"

@attempt
def deep_hierarchy():
    root = leaf = type("Root", (), {})
    for _ in range(500):
        leaf = type("Leaf", (leaf,), {})
    root.__len__ = lambda self: 3
    return len(leaf())

@attempt
def diamond_ladder():
    class Meta(type):
        def mro(cls): return type.mro(cls)
    root = top = Meta("Root", (), {})
    for _ in range(10):
        top = Meta("Join", (Meta("Left", (top,), {}), Meta("Right", (top,), {})), {})
    root.__len__ = lambda self: 4
    return len(top())
