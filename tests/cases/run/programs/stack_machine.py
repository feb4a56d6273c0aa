"""A Forth-like language with definitions, loops and errors that say where they happened."""

import sys


class Abort(Exception):
    pass


class Forth:
    words = {}

    def word(name, takes=0, *, words=words):
        def register(function):
            def run(machine):
                if len(machine.stack) < takes:
                    raise Abort(f"{name} needs {takes}")
                machine.stack[len(machine.stack) - takes:] = function(*machine.stack[len(machine.stack) - takes:])

            words[name] = run
            return staticmethod(function)

        return register

    @word("/mod", 2)
    def divide(a, b):
        return reversed(divmod(a, b))

    @word(".", 1)
    def show(a):
        print(f"{a:_}", end=" ")
        return ()

    for name, takes, result in [("+", 2, "a + b,"), ("-", 2, "a - b,"), ("*", 2, "a * b,"), ("<", 2, "-(a < b),"),
                                ("dup", 1, "a, a"), ("drop", 1, ""), ("swap", 2, "b, a"), ("over", 2, "a, b, a")]:
        word(name, takes)(eval(f"lambda {', '.join('ab'[:takes])}: ({result})"))
    del word, name, takes, result

    def __init__(self):
        self.stack, self.words = [], {**self.words}

    def block(self, tokens, *ends):
        steps = []
        for token in tokens:
            if token in ends:
                return steps, token
            if token == ":":
                name, body = next(tokens), []
                self.words[name] = lambda m, body=body, name=name: m.run(body, name)
                body += self.block(tokens, ";")[0]
            elif token == "if":
                yes, end = self.block(tokens, "else", "then")
                no = self.block(tokens, "then")[0] if end == "else" else []
                steps.append(lambda m, yes=yes, no=no: m.run(yes if m.stack.pop() else no))
            elif token == "times":
                body = self.block(tokens, "loop")[0]
                steps.append(lambda m, body=body: [m.run(body) for _ in range(m.stack.pop())])
            else:
                steps.append(self.words.get(token) or (lambda m, n=int(token, 0): m.stack.append(n)))
        return steps, None

    def run(self, steps, name=None):
        try:
            for step in steps:
                step(self)
        except (Abort, ZeroDivisionError) as error:
            if name:
                raise Abort(f"in {name}") from error
            raise


for source in [": fact dup 2 < if drop 1 else dup 1 - fact * then ; 25 fact .", "0 1 0x64 times swap over + loop drop .",
               ": half 0 /mod ; : go 7 half ; go", "1 +", "1 frob", ": again again ; again"]:
    machine = Forth()
    try:
        machine.run(machine.block(iter(source.split()))[0])
    except (Abort, ValueError, RecursionError):
        error = sys.exception()
        while error:
            print(f"[{error}]", end=" ")
            error = error.__cause__
    print(machine.stack)
sys.exit(3)
