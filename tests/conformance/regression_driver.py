"""usage: regression_driver.py MODULE LOG

Run one module of CPython's regression suite, on either interpreter. LOG gets a JSON line when a case starts and
another when it ends, so that it also tells where a crash or a hang happened.
"""

import importlib.util
import json
import sys
import types
import unittest

# These two import a helper for CPython's C interface as they load, though few of their cases use it.
C_HELPERS = {"test_bytes": "_testlimitedcapi", "test_class": "_testinternalcapi"}


class MissingHelper(types.ModuleType):
    """Lets such a module load. A case that calls the helper is skipped, and so does not pass."""

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)

        def skip(*_):
            raise unittest.SkipTest(f"requires {self.__name__}")

        return skip


class LoggedResult(unittest.TestResult):
    def __init__(self, log):
        super().__init__()
        self.log = log

    def record(self, test, outcome, detail=""):
        print(json.dumps([test.id(), outcome, detail]), file=self.log, flush=True)

    def startTest(self, test):
        super().startTest(test)
        self.errors, self.failures, self.skipped, self.unexpectedSuccesses = [], [], [], []
        self.record(test, "unfinished")

    def stopTest(self, test):
        super().stopTest(test)
        if problems := self.errors + self.failures:
            self.record(test, "failed", problems[0][1])
        elif self.unexpectedSuccesses:
            self.record(test, "failed", "unexpected success")
        elif self.skipped:
            self.record(test, "skipped", self.skipped[0][1])
        else:
            self.record(test, "passed")


def main():
    from test import support

    support.use_resources = []  # no network, and nothing that takes minutes or gigabytes
    support.verbose = 0
    support.has_no_debug_ranges = lambda: False  # both have them, but asking takes a C helper
    _, module, path = sys.argv
    if (helper := C_HELPERS.get(module)) and not importlib.util.find_spec(helper):
        sys.modules[helper] = MissingHelper(helper)
    with open(path, "w") as log:
        unittest.defaultTestLoader.loadTestsFromName(f"test.{module}").run(LoggedResult(log))


if __name__ == "__main__":
    main()
