"""Invalid programs in bulk. Class, message and position must be CPython's, from source and through the pipeline.

All the programs of a check go through one process per stage.
"""

import ast
import doctest
import io
import json
import keyword
import random
import subprocess
import sysconfig
import tempfile
import token
import tokenize
from collections import defaultdict
from pathlib import Path

import reference

LIBRARY = Path(sysconfig.get_path("stdlib"))
TOOLS = ["pytok", "pyparse", "pysym", "pycomp"]
EDITS = 5000
LARGEST_EDITED_FILE = 30_000
SUITE_FILES_ON_SYNTAX = """syntax exceptions fstring grammar patma named_expressions type_params type_aliases unpack_ex
    genexps generators coroutines positional_only_arg keywordonlyarg string_literals eof except_star with tokenize
    future_stmt/test_future compile scope global dictcomps listcomps setcomps decorators pep646_syntax flufl
    unicode_identifiers print asyncgen codeop""".split()
NEW_TOKENS = [
    *token.EXACT_TOKEN_TYPES, *keyword.kwlist, *keyword.softkwlist,
    *["x", "print", "é", "1", "1.5j", "'s'", "b'b'", "f'{x}'", "()", "[]", "{}", "'", "\n", "\n ", "\\", "$"],
    *"=,:*" * 4,
]  # fmt: skip


def refusal(source, file, flags=0):
    """CPython's error as the streams hold it, or None."""
    try:
        compile(source, file, "exec", flags, dont_inherit=True)
        reference.decode(source)
    except reference.REFUSALS as error:
        return reference.failure(error)["error"]
    return None


def valid_sources(files):
    for file in files:
        try:
            yield (text := file.read_text(encoding="utf-8")), ast.parse(text)
        except (SyntaxError, ValueError):
            continue


def syntax_tests(suite):
    return [file for name in SUITE_FILES_ON_SYNTAX if (file := suite / f"test_{name}.py").exists()] if suite else []


def snippets(options):
    found = {}
    for _, tree in valid_sources(syntax_tests(options.suite)):
        for node in ast.walk(tree):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                examples = doctest.DocTestParser().get_examples(node.value) if ">>> " in node.value else []
                found |= dict.fromkeys([example.source for example in examples] or [node.value])
    sources = (text.encode(errors="surrogatepass") for text in found)
    return [source for source in sources if refusal(source, "<snippet>")][:: options.every]


def edited(text, chance):
    lines = io.StringIO(text).readlines()
    victim = chance.choice([t for t in tokenize.generate_tokens(iter(lines).__next__) if t.string] or [None])
    if not victim:
        return text.encode()
    start, end = (sum(map(len, lines[: line - 1])) + column for line, column in (victim.start, victim.end))
    new = chance.choice(NEW_TOKENS)
    middle = chance.choice(["", f" {new} " if victim.start[1] else f"{new} ", f"{new} {text[start:end]}"])
    return (text[:start] + middle + text[end:]).encode()


def edits(options):
    chance = random.Random(options.seed)
    files = [f for root in {LIBRARY, options.suite or LIBRARY} for f in root.rglob("*.py")]
    files = sorted({f for f in files if "site-packages" not in f.parts and f.stat().st_size < LARGEST_EDITED_FILE})
    texts = [text for text, _ in valid_sources(files[:: options.every])]
    return [edited(chance.choice(texts), chance) for _ in range(EDITS // options.every)]


def statements(options):
    chance = random.Random(options.seed)
    by_shape = defaultdict(list)
    for text, tree in valid_sources(syntax_tests(options.suite) + sorted(LIBRARY.glob("*.py"))[::8]):
        lines = io.StringIO(text).readlines()
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt) and node.end_lineno - node.lineno < 8:
                shape = frozenset(type(part) for part in ast.walk(node))
                by_shape[shape].append(
                    "if 1:\n" * bool(node.col_offset) + "".join(lines[node.lineno - 1 : node.end_lineno])
                )
    shapes = [
        valid
        for texts in by_shape.values()
        if (valid := [t for t in texts[:9] if not refusal(t.encode(), "", ast.PyCF_ONLY_AST)])
    ]
    return [edited(chance.choice(chance.choice(shapes)), chance) for _ in range(EDITS // options.every)]


def errors_of(tools, folder):
    """Each file's error or None, from some tools joined by pipes."""
    process = None
    for tool in tools:
        command = [tool, "--python", "3.13", *(["--json"] if tool == tools[-1] else [])]
        command += [] if process else [folder]
        process = subprocess.Popen(
            command, stdin=process and process.stdout, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
    return {document["file"]: document.get("error") for document in map(json.loads, process.stdout)}


def count_failures(sources):
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        files = [f"{folder}/{number}.py" for number in range(len(sources))]
        for file, source in zip(files, sources, strict=True):
            Path(file).write_bytes(source)
        routes = {"source": TOOLS[-1:], "pipeline": TOOLS}
        results = {route: errors_of(tools, folder) for route, tools in routes.items()}
        for file, source in zip(files, sources, strict=True):
            want = refusal(source, file)
            wrong = [(route, got) for route, errors in results.items() if (got := errors.get(file, "nothing")) != want]
            if wrong:
                failed += 1
                line = (want and want["at"] and want["at"][0]) or 1
                shown = source if len(source) < 400 else b"".join(source.splitlines(True)[max(line - 2, 0) : line + 1])
                print(f"{shown!r:.400}\n  want {want}\n  got  {wrong[0][1]} from {wrong[0][0]}")
    return failed


def run(make_sources, options):
    """Print the failures and return the counts."""
    sources = make_sources(options)
    failed = count_failures(sources)
    return len(sources) - failed, failed
