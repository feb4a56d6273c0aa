"""The checks. Each takes one file, and returns where the tools first depart from this CPython, or None."""

import ast
import dis
import io
import json
import marshal
import re
import shutil
import subprocess
import sys
import tempfile
import tokenize
import types
import warnings
from contextlib import redirect_stdout
from importlib.machinery import SourceFileLoader
from pathlib import Path
from unittest import mock

import reference

PIPELINE = {"tokens": "pytok", "ast": "pyparse", "symbols": "pysym", "code": "pycomp"}
CODE_FIELDS = """name qualname filename firstlineno argcount posonlyargcount kwonlyargcount flags
    stacksize names varnames cellvars freevars code linetable exceptiontable""".split()
PYC_HEADER_SIZE = 16


def call(tool, *args, stdin=b"", cwd=None):
    return subprocess.run([tool, *args], input=stdin, capture_output=True, timeout=120, cwd=cwd)


def through(kind, file, *last, every=()):
    """Run the stages up to `kind`, each on the stream of the one before."""
    stream, source = b"", [file]
    for stage, tool in PIPELINE.items():
        done = call(tool, *every, *(last if stage == kind else ()), *source, stdin=stream)
        if stage == kind:
            break
        stream, source = done.stdout, []
    return done


def difference(want, got, path=""):
    """Where `got` first departs from `want`. It may have more keys outside the syntax tree."""
    if isinstance(want, dict) and isinstance(got, dict):
        if "node" in want and want.keys() != got.keys():
            return f"{path}: want keys {list(want)}, got {list(got)}"
        if "frozenset" in want:
            want, got = (sorted(d.get("frozenset", []), key=json.dumps) for d in (want, got))
            return difference(want, got, path + ".frozenset")
        pairs = [(f".{key}", value, got.get(key, "(missing)")) for key, value in want.items()]
    elif isinstance(want, list) and isinstance(got, list):
        pairs = [(f"[{n}]", a, b) for n, (a, b) in enumerate(zip(want, got, strict=False))]
        pairs.append((" length", len(want), len(got)))
    else:
        same = want == got and isinstance(want, bool) == isinstance(got, bool)
        return None if same else f"{path}: want {want!r:.120}, got {got!r:.120}"
    for step, a, b in pairs:
        if found := difference(a, b, path + step):
            return found
    return None


def text_difference(want, got):
    return None if want == got else difference(want.split("\n"), got.split("\n"), "line")


def compiled(file, optimize=0):
    return compile(Path(file).read_bytes(), file, "exec", dont_inherit=True, optimize=optimize)


def is_valid(file):
    try:
        compiled(file)
        reference.decode(Path(file).read_bytes())
    except reference.REFUSALS:
        return False
    return True


def fields(code):
    consts = [fields(c) if isinstance(c, types.CodeType) else reference.constant(c) for c in code.co_consts]
    return {name: getattr(code, "co_" + name) for name in CODE_FIELDS} | {"consts": consts}


def pyc_difference(want, *args, stdin=b""):
    with tempfile.NamedTemporaryFile(suffix=".pyc") as out:
        done = call("pycomp", "--pyc", "-o", out.name, *args, stdin=stdin)
        if done.returncode:
            return f"exit status {done.returncode}: {done.stderr.decode():.200}"
        return difference(fields(want), fields(marshal.loads(Path(out.name).read_bytes()[PYC_HEADER_SIZE:])))


def listing(text):
    """Mask what changes between two runs of CPython: addresses and frozenset order."""
    lines = re.sub(r" at 0x[0-9a-f]+", " at 0x0", text).split("\n")
    return "\n".join("".join(sorted(line)) if "frozenset({" in line else line for line in lines)


def check_stream(kind, file):
    return difference(reference.document(kind, file), json.loads(through(kind, file, "--json").stdout))


def check_pyc(file):
    return pyc_difference(compiled(file), stdin=through("symbols", file).stdout)


def check_optimized(file):
    return pyc_difference(compiled(file, 1), "-O", file) or pyc_difference(compiled(file, 2), "-OO", file)


def check_modes(file):
    """The file's last statement in mode single, and its longest assigned or returned value in mode eval."""
    tree = ast.parse(Path(file).read_bytes())
    values = [node.value for node in ast.walk(tree) if isinstance(node, ast.Assign | ast.Return) and node.value]
    samples = {"single": tree.body[-1:], "eval": sorted(values, key=lambda v: v.end_lineno - v.lineno)[-1:]}
    for mode, nodes in samples.items():
        for source in (ast.unparse(node) + "\n" for node in nodes):
            stream = call("pyparse", "-m", mode, "--from", "source", "--stdin-name", file, stdin=source.encode()).stdout
            try:
                problem = pyc_difference(compile(source, file, mode, dont_inherit=True), stdin=stream)
            except SyntaxError as error:
                problem = difference(
                    error.msg, json.loads(call("pycomp", "--json", stdin=stream).stdout)["error"]["message"]
                )
            if problem:
                return f"{mode}: {problem}"
    return None


def check_dis(file, *options, **keywords):
    dis.dis(compiled(file), file=(want := io.StringIO()), **keywords)
    got = call("pydis", *options, stdin=through("code", file).stdout).stdout.decode()
    return text_difference(listing(want.getvalue()), listing(got))


def check_dis_in_full(file):
    return check_dis(file, "-O", "-C", show_offsets=True, show_caches=True)


def check_dump(file):
    want = ast.dump(ast.parse(Path(file).read_bytes()), indent=3, include_attributes=True)
    return text_difference(want + "\n", through("ast", file, "--dump", "-a").stdout.decode())


def check_unparse(file):
    want = ast.unparse(ast.parse(Path(file).read_bytes()))
    return text_difference(want + "\n", call("pyparse", "--unparse", file).stdout.decode())


def check_text(file):
    for options in [], ["-e"]:
        with mock.patch.object(sys, "argv", ["tokenize", *options, file]), redirect_stdout(io.StringIO()) as want:
            tokenize.main()
        if problem := text_difference(want.getvalue(), call("pytok", "--text", *options, file).stdout.decode()):
            return problem
    return None


def check_source(file):
    got = call("pytok", "--source", stdin=call("pytok", file).stdout).stdout
    return difference(Path(file).read_bytes().splitlines(True), got.splitlines(True), "line")


def check_warnings(file):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SyntaxWarning)
        compiled(file)
    want = [[w.lineno, str(w.message)] for w in caught if w.category is SyntaxWarning]
    printed = call("pycomp", "-q", file).stderr.decode(errors="replace")
    got = re.findall(rf"^{re.escape(file)}:(\d+):(?:\d+:)? SyntaxWarning: (.*)", printed, re.MULTILINE)
    return difference(sorted(want), sorted([int(line), message] for line, message in got), "warning")


def check_pipeline(file):
    """No stage complains, and the five together print what pydis prints alone."""
    stream, source = b"", [file]
    for tool in [*PIPELINE.values(), "pydis"]:
        done = call(tool, *source, stdin=stream)
        if done.returncode:
            return f"{tool}: exit status {done.returncode}: {done.stderr.decode():.200}"
        stream, source = done.stdout, []
    return text_difference(call("pydis", file).stdout.decode(), stream.decode())


def check_errors(file):
    done = through("code", file, "--json", every=("--python", "3.13"))
    want = reference.document("code", file)
    return difference(want, json.loads(done.stdout)) or difference(1, done.returncode, "exit status")


def check_import(file):
    """CPython's importer takes what pycomp --pyc leaves in __pycache__, and does not compile the source."""
    for mode in ("timestamp", "checked-hash", "unchecked-hash"):
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copy(file, f"{folder}/module.py")
            call("pycomp", "--pyc", "--invalidation", mode, copy).check_returncode()
            loader = SourceFileLoader("module", copy)
            with mock.patch.object(loader, "source_to_code", side_effect=ValueError(f"{mode}: the cache was refused")):
                if found := difference(fields(compiled(copy)), fields(loader.get_code("module"))):
                    return f"{mode}: {found}"
    return None


def check_newer(file):
    """A later Python's file gets as far as its symbols, and --python 3.13 answers as 3.13 does."""
    done = through("symbols", file, "-q")
    if done.returncode:
        return done.stderr.decode().partition("\n")[0] or "an earlier stage refused it"
    return check_pyc(file) if is_valid(file) else check_errors(file)


def check_any_program(file):
    if not is_valid(file):
        return check_errors(file)
    return check_stream("code", file) or check_pyc(file) or check_warnings(file)


def check_run(file):
    file, folder = str(Path(file).resolve()), Path(file).parent
    want = call(sys.executable, "-B", file, cwd=folder)
    got = call("pyvm", stdin=through("code", file).stdout, cwd=folder)
    lines = difference(want.stdout.splitlines(True), got.stdout.splitlines(True), "line")
    return lines or difference(want.returncode, got.returncode, "exit status")
