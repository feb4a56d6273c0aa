"""Customers and tellers as coroutines on a small event loop."""


class Event:
    def __init__(self):
        self.waiting = []

    def __await__(self):
        return (yield self)


class Loop:
    def __init__(self):
        self.ready, self.tick = [], Event()

    def wake(self, event, value=None):
        self.ready += [(task, value) for task in event.waiting]
        event.waiting.clear()

    def run(self):
        while self.ready:
            batch, self.ready = self.ready, []
            for task, value in batch:
                try:
                    task.send(value).waiting.append(task)
                except StopIteration:
                    pass
            self.wake(self.tick)


async def fee(amount):
    return 1 if amount < 2 else await fee(amount // 2) + await fee(amount // 3)


async def customer(loop, number, tellers, ledger):
    for visit in range(150):
        while not tellers:
            await loop.tick
        teller = tellers.pop()
        try:
            await loop.tick
            ledger[teller] += await fee((number * 7 + visit) % 90)
        finally:
            tellers.append(teller)
        await loop.tick


loop, tellers, ledger = Loop(), list(range(24)), [0] * 24
loop.ready = [(customer(loop, n, tellers, ledger), None) for n in range(300)]
loop.run()
print(sum(ledger), max(ledger))
