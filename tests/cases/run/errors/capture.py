"""Sends what would go to standard error to standard output, with file names that do not depend on the directory."""
import sys


class Capture:
    def write(self, text):
        for line in text.splitlines(keepends=True):
            before, slash, after = line.rpartition("/") if ".py" in line else ("", "", line)
            sys.stdout.write(before[:before.find('"') + 1] + after)

    def flush(self):
        pass


sys.stderr = Capture()


def report(function, *arguments):
    try:
        function(*arguments)
    except BaseException as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
    print()
