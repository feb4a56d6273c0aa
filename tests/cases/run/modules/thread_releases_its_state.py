import _contextvars
import _thread
import sys
import time

freed = []
variable = _contextvars.ContextVar("variable")


class Held:
    def __init__(self, name):
        self.name = name

    def __call__(self, *details):
        pass

    def __del__(self):
        freed.append(self.name)


def work():
    variable.set(Held("context"))
    sys.set_asyncgen_hooks(Held("first hook"), Held("last hook"))
    sys.setprofile(Held("profiler"))
    sys.settrace(Held("tracer"))


_thread.start_joinable_thread(work).join()
for _ in range(500):  # the thread may still be tidying up
    if len(freed) < 5:
        time.sleep(0.01)
print(sorted(freed))
