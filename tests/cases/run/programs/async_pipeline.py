"""An event loop with virtual time, bounded queues, cancellation and task groups."""


class Cancelled(BaseException):
    pass


class Sleep:
    def __init__(self, delay):
        self.delay = delay

    def __await__(self):
        yield self.delay


class Group:
    def __init__(self):
        self.now, self.ready, self.errors, self.order = 0, [], [], 0

    def spawn(self, task, delay=0):
        self.order += 1
        self.ready.append((self.now + delay, self.order, task))

    def run(self):
        while self.ready:
            self.ready.sort(reverse=True)
            self.now, _, task = self.ready.pop()
            try:
                self.spawn(task, task.throw(Cancelled()) if self.errors else task.send(None))
            except (StopIteration, Cancelled):
                pass
            except Exception as error:
                error.add_note(f"in {task.__name__} at {self.now}")
                self.errors.append(error)
        if self.errors:
            raise ExceptionGroup("tasks failed", self.errors)


class Queue[T]:
    def __init__(self, limit):
        self.items: list[T] = []
        self.limit, self.open = limit, True

    async def put(self, item: T):
        while len(self.items) >= self.limit:
            await Sleep(1)
        self.items.append(item)

    async def __aenter__(self):
        return self

    async def __aexit__(self, kind, error, traceback):
        self.open = False
        print("closed by", kind and kind.__name__)

    async def __aiter__(self):
        while self.open or self.items:
            if self.items:
                yield self.items.pop(0)
            else:
                await Sleep(1)


async def produce(queue, count):
    async with queue:
        for n in range(count):
            await queue.put(n * n)


async def consume(queue, group, fatal):
    async def weigh(n):
        await Sleep(n % 4)
        return 100 // (n - fatal)

    print([await weigh(n) async for n in queue if n != 4], "at", group.now)


for fatal in (-1, 9):
    group, queue = Group(), Queue[int](2)
    group.spawn(produce(queue, 9))
    group.spawn(consume(queue, group, fatal))
    try:
        group.run()
    except* ZeroDivisionError as caught:
        print(repr(caught), caught.exceptions[0].__notes__)
