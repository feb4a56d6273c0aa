#!/usr/bin/env python3
"""Run modules of CPython's regression suite on pyvm, each in its own process.

For each, print how many of the cases that the CPython running this script passes also pass on pyvm. A case that is
skipped has not passed. The exit status is 1 after a crash or a hang, or if the total is below the goal.
"""

import argparse
import json
import os
import signal
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

DRIVER = Path(__file__).resolve().with_name("regression_driver.py")
LIBRARY = Path(sysconfig.get_path("stdlib"))
LANGUAGE_MODULES = """
    grammar builtin int long float complex bool str bytes list tuple dict set range slice iter class descr super scope
    generators coroutines exceptions except_star patma fstring type_params weakref json re collections itertools
    functools math dataclasses enum
""".split()


def run_module(interpreter, module, options):
    """Return each case's outcome and detail, and what went wrong with the process, if anything."""
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile("w+", errors="replace") as output:
        path, work, log = Path(scratch, "path"), Path(scratch, "work"), Path(scratch, "log")
        path.mkdir()
        work.mkdir()
        log.touch()
        (path / "test").symlink_to(options.suite.resolve())  # the suite alone, not the library around it
        environment = os.environ | {"PYTHONPATH": str(path), "PYSTAGE_STDLIB": str(LIBRARY)}
        process = subprocess.Popen(
            [interpreter, "-B", DRIVER, module, log],
            cwd=work,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(options.timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            status = None
        cases = {name: result for name, *result in map(json.loads, log.read_text().splitlines())}
        output.seek(0)
        return cases, describe_end(status, cases, output.read())


def describe_end(status, cases, output):
    place = "".join(f" in {name}" for name, (outcome, _) in cases.items() if outcome == "unfinished")
    if status is None:
        return f"HANG{place}"
    if status < 0:
        return f"CRASH ({signal.strsignal(-status)}){place}"
    return f"STOPPED{place}: {output.strip().rpartition('\n')[2]}" if status else ""


def passed_by_cpython(module, options):
    """The names of those cases. They are kept for the next run, unless CPython did not finish."""
    stored = options.cache / f"{sys.version.split()[0]}-{int(options.suite.stat().st_mtime)}-{module}.json"
    if stored.exists():
        return json.loads(stored.read_text())
    cases, problem = run_module(sys.executable, module, options)
    names = [name for name, (outcome, _) in cases.items() if outcome == "passed"]
    if not problem:
        options.cache.mkdir(parents=True, exist_ok=True)
        stored.write_text(json.dumps(names))
    return names


def compare(module, options):
    """Return the number of expected passes, the cases among them that pyvm misses, and any problem."""
    expected = passed_by_cpython(module, options)
    if not expected:
        return 0, {}, "CPython passes no case"
    cases, problem = run_module((options.bin / "pyvm").resolve(), module, options)
    results = {name: cases.get(name, ("not run", "")) for name in expected}
    misses = {name: result for name, result in results.items() if result[0] != "passed"}
    for name, (_, detail) in cases.items():
        if name.startswith("unittest.loader._FailedTest"):
            problem = problem or f"NOT LOADED: {detail.strip().rpartition('\n')[2]}"
    return len(expected), misses, problem


def print_misses(misses, verbosity):
    for name, (outcome, detail) in misses.items():
        if verbosity > 1:
            print(f"    {name}: {outcome}\n{detail}")
        elif verbosity and outcome != "not run":
            message = next((line for line in detail.splitlines() if not line.startswith((" ", "Traceback"))), "")
            print(f"    {name}: {outcome}: {message[:160]}")


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("modules", nargs="*", metavar="MODULE", help="such as int or test_int (default: the language)")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="the tools (default: %(default)s)")
    parser.add_argument("--suite", type=Path, metavar="DIR", help="the regression suite (default: this Python's own)")
    parser.add_argument("--cache", type=Path, default=Path("build/regression"), help="where CPython's answers stay")
    parser.add_argument("--goal", type=float, default=95, metavar="PERCENT", help="(default: %(default)s)")
    parser.add_argument("--timeout", type=float, default=300, metavar="SECONDS", help="for each module")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth module")
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count(), metavar="N", help="modules at a time")
    parser.add_argument("-v", "--verbose", action="count", default=0, help="list the misses; twice, with tracebacks")
    options = parser.parse_args()
    if sys.version_info[:2] != (3, 13):
        parser.error("run this with CPython 3.13")
    if options.suite and not (options.suite / "test_grammar.py").exists():
        parser.error(f"{options.suite} does not hold the regression suite")
    if not options.suite and (LIBRARY / "test/test_grammar.py").exists():
        options.suite = LIBRARY / "test"
    return options


def main():
    options = parse_arguments()
    if not options.suite:
        print("The regression suite was not run on pyvm, since none was found; see --suite.")
        return 0
    modules = [f"test_{name.removeprefix('test_')}" for name in options.modules or LANGUAGE_MODULES][:: options.every]
    all_passed = all_expected = problems = 0
    with ThreadPoolExecutor(options.jobs) as pool:
        comparisons = pool.map(lambda module: compare(module, options), modules)
        for module, (expected, misses, problem) in zip(modules, comparisons, strict=True):
            print(f"{module:<24} {expected - len(misses):>5} of {expected:<5} {problem}".rstrip(), flush=True)
            print_misses(misses, options.verbose)
            all_passed += expected - len(misses)
            all_expected += expected
            problems += bool(problem)
    share = 100 * all_passed / max(all_expected, 1)
    print(f"{all_passed} of {all_expected} cases pass ({share:.1f}%); {problems} modules did not run to their end")
    return int(problems > 0 or share < options.goal)


if __name__ == "__main__":
    sys.exit(main())
