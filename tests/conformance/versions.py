#!/usr/bin/env python3
"""Compare pydis on .pyc files with the dis module of the Python that runs this, any from 3.7 to 3.15.

The files are made from a sample of that Python's own library. The last line is 'N passed, N failed'.
"""

import argparse
import dis
import io
import marshal
import py_compile
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

HEADER_LINES = 4

# pydis's option, dis's keyword, and the first version that has it.
VIEWS = [
    (None, None, (3, 7)),
    ("-C", "show_caches", (3, 11)),
    ("-O", "show_offsets", (3, 13)),
    ("-P", "show_positions", (3, 14)),
]


def listing(text):
    """Mask what changes between two runs of CPython: addresses and frozenset order."""
    lines = re.sub(r" at 0x[0-9a-f]+", " at 0x0", text).split("\n")
    return ["".join(sorted(line)) if "frozenset({" in line else line for line in lines]


def difference(pydis, pyc):
    code = marshal.loads(Path(pyc).read_bytes()[16:])
    for option, keyword, since in VIEWS:
        if sys.version_info < since:
            continue
        want = io.StringIO()
        dis.dis(code, file=want, **({keyword: True} if keyword else {}))
        done = subprocess.run([pydis, *filter(None, [option]), pyc], capture_output=True, check=False)
        got = listing(done.stdout.decode())
        if not got[HEADER_LINES - 2 :] or not got[HEADER_LINES - 2].endswith("(up to date)"):
            return f"header: {got[:HEADER_LINES]} {done.stderr.decode()}"
        wanted = listing(want.getvalue())
        if wanted != got[HEADER_LINES:]:
            at = next((n for n, line in enumerate(wanted) if [line] != got[HEADER_LINES + n : HEADER_LINES + n + 1]), 0)
            return f"{option or 'listing'}: want {wanted[at]!r:.150}, got {got[HEADER_LINES + at :][:1]!r:.150}"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where pydis is")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    library = Path(dis.__file__).parent
    files = [f for f in sorted(library.rglob("*.py")) if not {"site-packages", "test", "tests"} & set(f.parts)]
    modes = list(py_compile.PycInvalidationMode)
    passed = failed = 0
    with tempfile.TemporaryDirectory() as folder:
        for n, file in enumerate(files[:: options.every]):
            mode = modes[n % len(modes)]
            pyc = py_compile.compile(str(file), f"{folder}/sample.pyc", doraise=True, invalidation_mode=mode)
            problem = difference(options.bin / "pydis", pyc)
            if problem:
                print(f"{file}: {problem}")
            passed, failed = passed + (not problem), failed + bool(problem)
    print(f"{passed} passed, {failed} failed")
    return int(failed > 0 or not passed)


if __name__ == "__main__":
    sys.exit(main())
