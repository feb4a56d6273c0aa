"""Simulates an operating system's scheduler: priorities, message queues and devices."""


class Packet:
    def __init__(self, target, payload):
        self.target, self.payload, self.hops = target, payload, 0


class Task:
    def __init__(self, system, name, priority):
        self.system, self.name, self.priority = system, name, priority
        self.inbox, self.held, self.slices = [], False, 0

    def runnable(self):
        return not self.held and bool(self.inbox)

    def send(self, packet, target):
        packet.target = target
        packet.hops += 1
        self.system.tasks[target].inbox.append(packet)


class Worker(Task):
    def run(self, packet):
        packet.payload = (packet.payload * 31 + self.slices) % 65521
        self.send(packet, "disk" if packet.payload & 1 else "net")


class Device(Task):
    def run(self, packet):
        self.held = packet.payload % 5 == 0
        self.send(packet, "audit" if packet.hops % 7 == 0 else ("w0", "w1", "w2")[packet.payload % 3])


class Auditor(Task):
    total = 0

    def run(self, packet):
        self.total += packet.payload
        self.send(Packet(None, packet.payload + 1), "w0")


class System:
    def __init__(self):
        tasks = [Worker(self, f"w{i}", i) for i in range(3)] + [Device(self, "disk", 5), Device(self, "net", 4), Auditor(self, "audit", 3)]
        self.tasks = {task.name: task for task in tasks}
        self.order = sorted(tasks, key=lambda task: -task.priority)

    def tick(self, clock):
        if clock % 11 == 0:
            for task in self.order:
                task.held = False
        for task in self.order:
            if task.runnable():
                task.slices += 1
                task.run(task.inbox.pop(0))
                return


system = System()
system.tasks["w1"].inbox = [Packet("w1", n) for n in range(12)]
for clock in range(500_000):
    system.tick(clock)
print(system.tasks["audit"].total, [task.slices for task in system.order])
