"""CPython's side of the front benchmarks. Each job imports only what it needs.

usage: peers.py tokenize|parse|symtable|compile|dis LIST    where LIST holds NUL-terminated paths
       peers.py list DIRECTORY                              writes such a list of the files that compile
"""

import os
import sys
import warnings
from collections.abc import Callable


def compile_source(source: bytes, path: str) -> object:
    return compile(source, path, "exec", dont_inherit=True)


def find_job(name: str) -> Callable[[bytes, str], object]:
    if name == "tokenize":
        import collections
        import io
        import tokenize

        return lambda source, _: collections.deque(tokenize.tokenize(io.BytesIO(source).readline), maxlen=0)
    if name == "parse":
        import ast

        return ast.parse
    if name == "symtable":
        import symtable

        return lambda source, path: symtable.symtable(source, path, "exec")
    if name == "dis":
        import dis

        return lambda source, path: dis.dis(compile_source(source, path))
    return compile_source


def list_corpus(directory: str) -> None:
    from pathlib import Path

    for path in sorted(Path(directory).rglob("*.py")):
        if "site-packages" in path.relative_to(directory).parts:
            continue
        try:
            compile_source(path.read_bytes(), str(path))
        except (SyntaxError, OSError):
            continue
        sys.stdout.buffer.write(os.fsencode(path) + b"\0")


def main(name: str, operand: str) -> None:
    warnings.simplefilter("ignore")
    if name == "list":
        list_corpus(operand)
        return
    job = find_job(name)
    with open(operand, "rb") as listing:
        paths = os.fsdecode(listing.read()).split("\0")[:-1]
    for path in paths:
        with open(path, "rb") as file:
            job(file.read(), path)


if __name__ == "__main__":
    main(*sys.argv[1:])
