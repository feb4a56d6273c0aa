"""Random programs that are hard on a compiler: nested jumps out of try and with, constant tests, names shared
between scopes, and line breaks in odd places. They are for compiling, not running, and some are invalid.

usage: python3.13 programs.py SEED
"""

import random
import re
import sys

# A template's <kind> is replaced by a random template of that kind. <a|b> is one of the words, <~> may break the
# line, and <kind*N> is up to N of that kind with commas between. A template's first entry ends the recursion.
GRAMMAR = {
    "name": ["<a|b|c|d|x|y|self|__p>"],
    "number": ["<0|1|2|3|7|8|64|255|300|-1|True|False|0.0|-0.0|1.5|1e308|1e999|2j|0j|18446744073709551616>"],
    "literal": ["<number>", "<None|...|''|'a'|'é€'|b'xy'|()|__debug__>"],
    "operator": ["<+|-|*|/|//|%|**|&|^|@|SHL|SHR|OR>"],
    "comparison": ["<==|!=|LT|GE|is|is not|in|not in>"],
    "constant": [
        "<literal>", "<literal>", "(<constant> <operator> <constant>)", "(<number> <operator> <number>)",
        "(<-|+|~|not ><constant>)", "(<constant*4>,)", "<'abc'|b'abc'|(1, (2, 3))>[<number>]",
    ],
    "atom": ["<name>", "<name>", "<literal>"],
    "item": ["<value>", "<value>", "<constant>", "*<name>"],
    "entry": ["<constant>: <value>", "<value>:<~> <value>", "**<name>"],
    "keyword": ["", "", "k=<value>", "k=<atom>,<~> j=<atom>", "**<name>", "k=1, **<name>, j=2, i=3"],
    "index": ["<value>", "<atom>:<atom>", ":", "::<atom>", "<atom>, <atom>:"],
    "loop": [
        "for <target> in <value>", "for <name> in <name><~> if <test>", "<loop><~> <loop>",
        "<loop> for <name> in [<value>]", "<async>for <name> in <name>", "for <name> in {<constant*4>}",
    ],
    "parameters": ["", "self", "a, b=<atom>", "a, /, *b, c=<constant>, __p=<atom>, **d", "x=1, y=<constant>"],
    "test": [
        "<atom>", "<value>", "(<not|not|not not> <test>)", "(<test> <and|or><~> <test>)",
        "(<test> and <test> or<~> <test>)",
        "(<name> <is|is not><~> None)", "(<atom> <comparison> <value>)", "(<test> if<~> <test> else <test>)",
        "(<atom> <comparison><~> <atom> <comparison> <atom>)", "(<name> in [<constant*3>])", "<0|1>",
    ],
    "value": [
        "<atom>", "<atom>", "<atom>", "<constant>", "<test>", "(<value><~> <operator> <value>)", "(<-|+|~><name>)",
        "(<item*4>,<~>)", "[<item*4>]", "{<item*4>}", "{<entry*4>}", "<name>[<index>]", "(<value>)[<atom>]",
        "((<value>)<~>.<name>)", "(<value>)(<~><item*3>, <keyword>)", "(<name><~>.<name>(<item*2>,<~> <keyword>))",
        "[<value><~> <loop>]", "{<value> <loop>}", "{<atom>:<~> <value> <loop>}", "(<value> <loop>)",
        "(lambda <parameters>:<~> <value>)", "[lambda: <name> <loop>]", "(w := <value>)", "<suspension>",
        "f'a{<name><|!r|!s|:4|:{x}|=>}<|b>'", "('%s<| %%| %-3r|%10.2a|%d>' % (<name*2>,))",
        "(super(<|a, b>)<~>.<name><|()|(a, k=1)>)", "<__class__|locals()|T>", "[<atom*40>]", "f(<atom*40>)",
    ],
    "target": ["<name>", "<name>", "<name>.<name>", "<name>[<index>]", "(<target*3>,<~>)", "[<name>, *<name>]"],
    "closed pattern": [
        "<1|-2|'s'|None|True|1+2j|m.K>", "[<pattern*3>]", "[<pattern>, *<_|rest><|, 1|, z>]",
        "(<closed pattern><~> as <p|q|r>)",
        "{<|1: _, |m.K: q, >'k':<~> <pattern><|, **rest>}", "C(<pattern*2><|, k=_|, j=u>)", "<{}|[]|C()|[*_]|{**v}>",
        "(<1|'s'|[]> OR<~> <2|None|C()>)", "([e, f, g] OR [<e, f|f, e>, g] OR<~> C(g, <e, f|f, e>))",
    ],
    "pattern": ["<_|_|p|q|r|s|t|u>", "<closed pattern>"],
    "generic": ["", "", "", "[T]", "[T: <atom>, *U, **V]", "[T: (a, b) = <name>, *U = *<name>]", "[__p]"],
    "simple": [
        "pass", "<value>", "<target> = <value>", "<name> = <name> = <value>", "<name>, <name> = <name>, <name>",
        "a, b, <name> = <atom>, <atom>, <atom>", "<name><|.x|[0]|[1:2]> <+|*|//>= <value>", "del <name><|.x|[:]>",
        "<name><|.x|[a:b, c]>: <atom><| = 1>", "assert <test><|, 'm'>", "raise<| a| a from b>", "<jump>", "<jump>",
        "<jump>", "import <m|m.n.o as a|m as b>", "from <m|.|..m> import <a|b as c, __p>", "'text'",
        "<simple>; <simple>", "type A<generic> = <[x for x in a]|(lambda: T)|a|1>",
    ],
}  # fmt: skip
ESCAPES = {"SHL": "<<", "SHR": ">>", "OR": "|", "LT": "<", "GE": ">="}


class Author:
    """Writes the statements of one scope."""

    def __init__(self, chance, kind="module"):
        self.chance, self.kind = chance, kind
        self.in_loop = False

    def templates(self, kind):
        is_function, is_async = self.kind in ("def", "async def"), self.kind == "async def"
        if self.chance.random() < 0.01:  # now and then, something that this place does not allow
            is_function = is_async = True
        if kind == "async":
            return ["", "async "] if is_async else [""]
        if kind == "suspension":
            return ["<name>"] + ["(await <name>)"] * is_async + ["(yield<| a| from a>)"] * (self.kind == "def")
        if kind == "jump":
            return ["pass"] + ["<break|continue>"] * 3 * self.in_loop + ["return<| 1| a| (\n2)>"] * is_function
        return GRAMMAR[kind]

    def expand(self, template, depth=3):
        def replace(match):
            kind, _, most = match[1].partition("*")
            if "|" in match[1]:
                return self.chance.choice(match[1].split("|"))
            if kind == "~":
                return "\n" * (self.chance.random() < 0.25)
            choices = self.templates(kind)
            count = self.chance.randint(1, int(most or 1))
            picks = [self.chance.choice(choices) if depth > 0 else choices[0] for _ in range(count)]
            return ", ".join(self.expand(pick, depth - 1) for pick in picks)

        return re.sub(r"<([^<>]+)>", replace, template)

    def suite(self, head, depth, author=None, is_loop=False):
        head, was_in_loop = self.expand(head), self.in_loop
        self.in_loop |= is_loop
        if author or self.chance.random() < 0.85:
            lines = [head + ":", *(" " + line for line in (author or self).body(depth - 1, bool(author)))]
        else:
            lines = [head + ": " + self.expand("<simple>", 2)]
        self.in_loop = was_in_loop
        return lines

    def maybe(self, head, depth):
        return self.suite(head, depth) if self.chance.random() < 0.4 else []

    def try_statement(self, depth):
        star = "*" * (self.chance.random() < 0.1)
        lines = self.suite("try", depth)
        if self.chance.random() < 0.3:
            return lines + self.suite("finally", depth)
        lines += self.suite(f"except{star} E<| as a| as x>", depth) + self.maybe(f"except{star}{star and ' F'}", depth)
        return lines + self.maybe("else", depth) + self.maybe("finally", depth)

    def match_statement(self, depth):
        cases = [self.suite("case <closed pattern><|| if a| if 1>", depth) for _ in range(self.chance.randint(1, 3))]
        cases.append(self.maybe("case <_|_|p|_ if a>", depth))
        return [self.expand("match (<value>):", 1), *(" " + line for case in cases for line in case)]

    def definition(self, depth):
        kind = self.chance.choice(["def", "def", "async def", "class"])
        head = "class <C|_D><generic><|(a)|(*a, k=b)>" if kind == "class" else kind + " <f|a><generic>(<parameters>)"
        annotation = "" if kind == "class" else self.chance.choice(["", "", " -> int"])
        return ["@a"] * (self.chance.random() < 0.2) + self.suite(head + annotation, depth, Author(self.chance, kind))

    def statement(self, depth):
        match self.chance.randrange(14) if depth > 0 else None:
            case 0 | 1:
                return self.suite("if <test>", depth) + self.maybe("elif <test>", depth) + self.maybe("else", depth)
            case 2 | 3:
                head = self.chance.choice(["while <test>", "<async>for <target> in <value>"])
                return self.suite(head, depth, is_loop=True) + self.maybe("else", depth)
            case 4 | 5:
                return self.try_statement(depth)
            case 6:
                return self.suite("<async>with <name><| as a| as (a, b), c>", depth)
            case 7:
                return self.match_statement(depth)
            case 8:
                return self.definition(depth)
        return [self.expand("<simple>", self.chance.randint(2, 5))]

    def body(self, depth, opens_scope):
        opening = self.expand("<||||'''\tdoc\n   more\n  '''|global g, f|'a' + 'b'>") if opens_scope else ""
        statements = [line for _ in range(self.chance.randint(1, 2)) for line in self.statement(depth)]
        return [opening] * bool(opening) + statements


def program(seed):
    chance = random.Random(seed)
    author = Author(chance)
    lines = ["from __future__ import annotations"] * (seed % 7 == 0) + author.body(2, True) + author.definition(4)
    return re.sub(r"\b(SHL|SHR|OR|LT|GE)\b", lambda match: ESCAPES[match[1]], "\n".join(lines) + "\n")


if __name__ == "__main__":
    print(program(int(sys.argv[1])), end="")
