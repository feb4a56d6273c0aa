class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)

    def __add__(self, other):
        return 1

    def __getitem__(self, key):
        raise KeyError(key.name)

    def __iter__(self):
        yield 1
        yield 2

    @property
    def size(self):
        return 3

    def method(self, *args, **keywords):
        pass


def statements():
    Noisy("discarded")
    x = Noisy("left") + Noisy("right")
    print("sum", x)
    x = Noisy("property").size
    Noisy("self").method(Noisy("argument"))
    x = Noisy("rebound")
    x = None
    for x in Noisy("iterable"):
        break
    print("after loop")
    try:
        [Noisy("pending"), x, 5, Noisy("container")[Noisy("key")]]
    except KeyError as error:
        print("caught", error)
    print("end")


def generator():
    held = Noisy("generator local")
    try:
        yield [Noisy("on the stack"), (yield held.name)]
    finally:
        print("finally")


statements()
running = generator()
print(next(running))
del running
print("done")
at_exit = Noisy("first global")
also_at_exit = Noisy("second global")
