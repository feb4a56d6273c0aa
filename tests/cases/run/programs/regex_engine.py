"""Compiles regular expressions to an NFA and runs it on all states at once."""


class Parser:
    def __init__(self, text):
        self.text, self.at = text, 0

    def peek(self):
        return self.text[self.at:self.at + 1]

    def alternation(self):
        branches = [self.sequence()]
        while self.peek() == "|":
            self.at += 1
            branches.append(self.sequence())
        return ("either", *branches) if len(branches) > 1 else branches[0]

    def sequence(self):
        items = []
        while (c := self.peek()) and c not in "|)":
            item = self.atom()
            while self.peek() in ("*", "+", "?"):
                item = (self.peek(), item)
                self.at += 1
            items.append(item)
        return ("all", items)

    def atom(self):
        c = self.peek()
        self.at += 1
        if c == "(":
            inner = self.alternation()
            if self.peek() != ")":
                raise SyntaxError(f"missing ) at {self.at} in {self.text!r}")
            self.at += 1
            return inner
        if c == "[":
            body, _, _ = self.text[self.at:].partition("]")
            self.at += len(body) + 1
            return ("set", frozenset(chr(n) for a, b in zip(body[::3], body[2::3]) for n in range(ord(a), ord(b) + 1)))
        return ("any",) if c == "." else ("set", frozenset(c))


def build(tree, states, then):
    def new(test, *targets):
        states.append([test, list(targets)])
        return len(states) - 1

    match tree:
        case ("set", chars):
            return new(chars.__contains__, then)
        case ("any",):
            return new(bool, then)
        case ("all", items):
            for item in reversed(items):
                then = build(item, states, then)
            return then
        case ("either", *branches):
            return new(None, *(build(b, states, then) for b in branches))
        case ("?", inner):
            return new(None, build(inner, states, then), then)
        case ("*" | "+" as kind, inner):
            loop = new(None, then)
            states[loop][1].append(start := build(inner, states, loop))
            return loop if kind == "*" else start


def matches(pattern, text):
    states = [[lambda c: False, []]]

    def closure(pending):
        seen = set()
        while pending:
            if (state := pending.pop()) not in seen:
                seen.add(state)
                if states[state][0] is None:
                    pending += states[state][1]
        return seen

    live = closure([build(Parser(pattern).alternation(), states, 0)])
    for c in text:
        live = closure([t for s in live if states[s][0] and states[s][0](c) for t in states[s][1]])
    return 0 in live, sorted(live)


for pattern, texts in {"(a|b)*abb": ["abb", "babb", "ab"], "[a-z0-9]+@.+": ["x1@é", "@"], "a?" * 12 + "a" * 12: ["a" * 12], "(a": [""]}.items():
    for text in texts:
        try:
            print(f"{pattern[:12]:<14}{text!a:>18}", *matches(pattern, text))
        except SyntaxError as error:
            print(type(error).__name__, error)
